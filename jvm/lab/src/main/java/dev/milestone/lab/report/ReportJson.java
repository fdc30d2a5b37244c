package dev.milestone.lab.report;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Figures;
import dev.milestone.lab.pareto.Front;
import dev.milestone.lab.run.Estimate;
import dev.milestone.lab.trials.PlanJson;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Result.FunctionGain;
import dev.milestone.lab.trials.Result.Point;
import dev.milestone.lab.trials.Rewriting;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Trial;
import dev.milestone.lab.trials.TrialStore.Heading;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs for programs to read, as docs/formats.md describes. A figure that was not taken is null. */
public final class ReportJson {
  public static final int VERSION = 1;

  private static final Gson GSON =
      new GsonBuilder().serializeNulls().disableHtmlEscaping().setPrettyPrinting().create();

  private final Run run;
  private final Ratios ratios;

  private ReportJson(Run run) {
    this.run = run;
    ratios = new Ratios(run);
  }

  /** The text, which ends with a newline. */
  public static String of(Run run) {
    return GSON.toJson(new ReportJson(run).whole()) + "\n";
  }

  public static String list(List<Heading> runs) {
    JsonObject json = new JsonObject();
    json.addProperty("version", VERSION);
    json.add("runs", array(runs, run -> heading(new JsonObject(), run)));
    return GSON.toJson(json) + "\n";
  }

  private static JsonObject heading(JsonObject json, Heading run) {
    Run.Start start = run.start();
    json.addProperty("run", run.number());
    json.addProperty("status", Status.of(run.result()).word());
    json.addProperty("started", start.time().toString());
    json.addProperty("objective", start.goal().objective().toString());
    json.addProperty("search", start.search());
    json.addProperty("seed", start.seed());
    json.addProperty("trials", run.trials());
    json.add("subject", GSON.toJsonTree(start.subject()));
    return json;
  }

  private JsonObject whole() {
    Run.Start start = run.start();
    Result result = run.result();
    JsonObject json = new JsonObject();
    json.addProperty("version", VERSION);
    heading(json, new Heading(run.number(), start, run.steps().size(), result));
    json.addProperty("verdict", new Verdict(run).headline());
    json.add("budgets", array(start.goal().budgets(), this::budget));
    json.add("basis", basis());
    json.add("stock", figures(new JsonObject(), start.stock()));
    json.add("result", result == null ? JsonNull.INSTANCE : result(result));
    List<Point> front = result == null ? List.of() : result.front();
    json.add("front", array(front, this::point));
    json.add("hypervolume", front.isEmpty() ? JsonNull.INSTANCE : hypervolume(front));
    Rewriting rewriting = result == null ? null : result.rewriting();
    if (result != null && rewriting != null) {
      json.add("rewriting", rewriting(rewriting, result));
    }
    json.add("course", array(IntStream.range(0, run.steps().size()).boxed().toList(), this::step));
    return json;
  }

  private JsonObject basis() {
    Run.Start start = run.start();
    boolean hasEnergy = Double.isFinite(start.stock().joules());
    JsonObject json = new JsonObject();
    json.addProperty("time", Double.isFinite(start.stock().seconds()) ? "measured" : null);
    json.addProperty("size", "measured");
    json.addProperty(
        "energy", !hasEnergy ? null : start.energyMeasured() ? "measured" : "modelled");
    json.addProperty("energySource", hasEnergy ? start.energySource() : null);
    return json;
  }

  private JsonObject budget(Budget budget) {
    Result result = run.result();
    JsonObject json = new JsonObject();
    json.addProperty("quantity", budget.quantity().word());
    json.add("limit", number(budget.limit(run.start().stock())));
    json.addProperty("met", result == null ? null : !result.unmet().contains(budget));
    return json;
  }

  private JsonObject result(Result result) {
    JsonObject json = point(result.winner());
    json.add("control", estimate(result.control()));
    json.add("functions", array(result.functions(), ReportJson::function));
    json.add("remarks", array(result.remarks(), JsonPrimitive::new));
    return json;
  }

  private JsonObject rewriting(Rewriting rewriting, Result result) {
    JsonObject json = new JsonObject();
    json.addProperty("patch", orNull(rewriting.patch()));
    json.add("original", figures(new JsonObject(), rewriting.original()));
    json.add("rewrite", gain(rewriting.rewrite()));
    json.add("plan", gain(Rewriting.Gain.of(result.winner(), run.start().stock())));
    json.add("total", gain(rewriting.total()));
    json.add("attempts", GSON.toJsonTree(rewriting.attempts()));
    return json;
  }

  private static JsonElement gain(Rewriting.@Nullable Gain gain) {
    if (gain == null) {
      return JsonNull.INSTANCE;
    }
    JsonObject json = new JsonObject();
    json.add("time", estimate(gain.time()));
    json.add("sizeRatio", number(gain.sizeRatio()));
    json.add("energy", estimate(gain.energy()));
    return json;
  }

  private JsonObject point(Point point) {
    JsonObject json = new JsonObject();
    json.addProperty("isStock", point.isStock());
    json.addProperty("file", orNull(point.file()));
    json.addProperty("replay", orNull(Replay.command(run.start().subject(), point)));
    figures(json, point.figures());
    json.add("time", estimate(point.time()));
    json.add("sizeRatio", number(ratios.of(point).bytes()));
    json.add("energy", estimate(point.energy()));
    json.add("plan", PlanJson.of(point.plan()));
    return json;
  }

  private JsonElement hypervolume(List<Point> front) {
    Figures one = ratios.ofStock();
    Figures twice = new Figures(2 * one.seconds(), 2 * one.bytes(), 2 * one.joules());
    return number(Front.hypervolume(front.stream().map(ratios::of).toList(), twice));
  }

  private static JsonObject function(FunctionGain gain) {
    JsonObject json = new JsonObject();
    json.addProperty("job", gain.job());
    json.addProperty("symbol", gain.symbol());
    json.addProperty("recipe", gain.recipe().toString());
    json.add("stockSeconds", number(gain.stockSeconds()));
    json.add("seconds", number(gain.seconds()));
    json.add("stockBytes", bytes(gain.stockBytes()));
    json.add("bytes", bytes(gain.bytes()));
    json.add("why", array(gain.why(), JsonPrimitive::new));
    return json;
  }

  private JsonObject step(int index) {
    Run.Step step = run.steps().get(index);
    Trial trial = step.trial();
    JsonObject json = new JsonObject();
    json.addProperty("trial", index + 1);
    json.add("elapsed", number(step.seconds()));
    json.addProperty("reused", step.reused());
    json.addProperty("note", step.note());
    json.addProperty("binary", orNull(trial.binary()));
    json.addProperty("rejection", trial.rejection());
    figures(json, trial.figures());
    json.add("time", estimate(trial.time()));
    json.add("sizeRatio", number(ratios.of(trial).bytes()));
    json.add("energy", estimate(trial.energy()));
    json.addProperty("best", step.best() == Run.STOCK ? null : step.best() + 1);
    json.add("bestTimeRatio", number(ratios.ofBest(step).seconds()));
    json.add("bestCost", number(ratios.cost(ratios.ofBest(step))));
    json.add("plan", PlanJson.of(trial.plan()));
    return json;
  }

  private static JsonObject figures(JsonObject json, Figures figures) {
    json.add("seconds", number(figures.seconds()));
    json.add("bytes", bytes(figures.bytes()));
    json.add("joules", number(figures.joules()));
    return json;
  }

  private static JsonElement estimate(@Nullable Estimate estimate) {
    if (estimate == null) {
      return JsonNull.INSTANCE;
    }
    JsonObject json = new JsonObject();
    json.add("ratio", number(estimate.ratio()));
    json.add("low", number(estimate.low()));
    json.add("high", number(estimate.high()));
    json.addProperty("runs", estimate.runs());
    return json;
  }

  private static JsonElement number(double value) {
    return Double.isFinite(value) ? new JsonPrimitive(value) : JsonNull.INSTANCE;
  }

  private static JsonElement bytes(double value) {
    return Double.isFinite(value) ? new JsonPrimitive(Math.round(value)) : JsonNull.INSTANCE;
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }

  private static <T> JsonArray array(List<T> items, Function<T, JsonElement> write) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(write.apply(item)));
    return array;
  }
}
