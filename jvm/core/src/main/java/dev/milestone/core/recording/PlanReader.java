package dev.milestone.core.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads what {@link PlanWriter} writes, whatever its layout and the order of its keys. */
public final class PlanReader {
  /** Names the layout, the fingerprints, and the limits that a sealed entry is known to keep. */
  private static final int NEWEST_VERSION = 4;

  private final File file;
  private final String text;
  private final @Nullable String wanted;
  private final JsonReader json;
  private final Map<String, Recipe> functionRecipes = new HashMap<>();

  /** The first of GCC's switches, and the first of the plugin's actions, that the file names. */
  private @Nullable String aSwitch;

  private @Nullable String anAction;

  private PlanReader(File file, String text, @Nullable String wanted) {
    this.file = file;
    this.text = text;
    this.wanted = wanted;
    json = new JsonReader(new StringReader(text));
  }

  /**
   * Reads a file.
   *
   * @param wanted if given, the entries of sources with other names are skipped
   */
  public static PlanFile read(File file, @Nullable String wanted) {
    try (InputStream in = new FileInputStream(file)) {
      return new PlanReader(file, new String(in.readAllBytes(), UTF_8), wanted).read();
    } catch (IOException failure) {
      throw new MilestoneException("cannot read the plan " + FileFault.describe(failure), failure);
    }
  }

  private PlanFile read() {
    try {
      return document();
    } catch (IOException | IllegalStateException | NumberFormatException failure) {
      // Gson's first words may be advice on its own settings.
      String said = String.valueOf(failure.getMessage()).split("\n", 2)[0];
      int place = said.indexOf(" at line ");
      throw unusable(
          failure instanceof EOFException || isCutShort()
              ? "is truncated"
              : said.startsWith("Use JsonReader") && place > 0
                  ? "is not JSON in UTF-8" + said.substring(place)
                  : "is malformed: " + said);
    }
  }

  /** Gson reports a text that ends within a value as malformed. */
  private boolean isCutShort() {
    String body = text.replace("\uFEFF", "").strip();
    return body.startsWith("{") && !body.endsWith("}");
  }

  private PlanFile document() throws IOException {
    requireVersion();
    List<RecordedModule> modules = null;
    boolean othersStock = false;
    boolean fullLto = false;
    String gcc = "";
    json.beginObject();
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "version" -> json.skipValue();
        case "others" -> othersStock = word("stock");
        case "lto" -> fullLto = word("full");
        case "compiler" -> gcc = gcc();
        case "modules" -> modules = modules();
        default -> throw unknownKey();
      }
    }
    json.endObject();
    if (json.peek() != JsonToken.END_DOCUMENT || modules == null) {
      throw unusable("has no list of \"modules\"");
    }
    String foreign = gcc.isEmpty() ? aSwitch : anAction;
    if (foreign != null) {
      throw unusable("names the unknown action '" + foreign + "'");
    }
    return new PlanFile(modules, othersStock, fullLto, gcc);
  }

  private String gcc() throws IOException {
    String name = json.nextString();
    if (!name.contains("gcc") || name.contains("/")) {
      throw unusable("has another value than the name of a GCC at " + json.getPreviousPath());
    }
    return name;
  }

  /** Reads the one value that a key may have. */
  private boolean word(String only) throws IOException {
    if (!json.nextString().equals(only)) {
      throw unusable("has another value than \"" + only + "\" at " + json.getPreviousPath());
    }
    return true;
  }

  /** Comes first, so that a later format is called that and not malformed. */
  private void requireVersion() throws IOException {
    JsonReader ahead = new JsonReader(new StringReader(text));
    ahead.beginObject();
    while (ahead.hasNext()) {
      if (ahead.nextName().equals("version")) {
        long version = ahead.nextLong();
        if (version >= 1 && version <= NEWEST_VERSION) {
          return;
        }
        throw new MilestoneException(
            ("the plan " + file + " has version " + version)
                + (", but this Milestone reads versions 1 to " + NEWEST_VERSION)
                + "; use the Milestone that wrote it, or delete it and record it again");
      }
      ahead.skipValue();
    }
    throw unusable("has no \"version\"");
  }

  private List<RecordedModule> modules() throws IOException {
    List<RecordedModule> modules = new ArrayList<>();
    json.beginArray();
    while (json.hasNext()) {
      RecordedModule module = module();
      if (module != null) {
        modules.add(module);
      }
    }
    json.endArray();
    return modules;
  }

  private @Nullable RecordedModule module() throws IOException {
    Map<String, String> fields = new HashMap<>();
    SortedMap<String, RecordedModule.Function> functions = new TreeMap<>();
    RecordedModule.Measured measured = null;
    json.beginObject();
    while (json.hasNext()) {
      String key = json.nextName();
      if (isUnwanted(fields.get("source"))) {
        json.skipValue();
        continue;
      }
      switch (key) {
        case "source", "target", "flags", "variant", "objective", "budgets", "models", "recipe" ->
            fields.put(key, json.nextString());
        case "measured" -> measured = measured();
        case "functions" -> functions(functions);
        default -> throw unknownKey();
      }
    }
    json.endObject();
    if (isUnwanted(field(fields, "source"))) {
      return null;
    }
    Origin origin =
        new Origin(
            field(fields, "source"),
            field(fields, "target"),
            field(fields, "flags"),
            field(fields, "variant"));
    return new RecordedModule(
        origin,
        objective(field(fields, "objective")),
        budgets(fields.get("budgets")),
        fields.getOrDefault("models", ""),
        measured,
        recipe(field(fields, "recipe"), true),
        functions);
  }

  private Objective objective(String word) {
    try {
      return Objective.parse(word);
    } catch (MilestoneException unknown) {
      throw unusable("has the unknown objective '" + word + "'");
    }
  }

  private List<Budget> budgets(@Nullable String options) {
    try {
      return options == null ? List.of() : Options.parse(options).budgets();
    } catch (MilestoneException unknown) {
      throw unusable("has the unknown budgets '" + options + "'");
    }
  }

  private boolean isUnwanted(@Nullable String source) {
    return wanted != null
        && source != null
        && !source.equals(wanted)
        && !source.endsWith("/" + wanted);
  }

  private RecordedModule.Measured measured() throws IOException {
    long bytes = 0;
    long stockBytes = 0;
    String seal = "";
    json.beginObject();
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "bytes" -> bytes = json.nextLong();
        case "stock_bytes" -> stockBytes = json.nextLong();
        case "seal" -> seal = json.nextString();
        default -> throw unknownKey();
      }
    }
    json.endObject();
    return new RecordedModule.Measured(bytes, stockBytes, seal);
  }

  private void functions(Map<String, RecordedModule.Function> functions) throws IOException {
    json.beginObject();
    while (json.hasNext()) {
      String name = json.nextName();
      String code = "";
      String counts = "";
      Recipe recipe = Recipe.STOCK;
      json.beginObject();
      while (json.hasNext()) {
        switch (json.nextName()) {
          case "code" -> code = json.nextString();
          case "counts" -> counts = json.nextString();
          case "recipe" -> recipe = functionRecipe(json.nextString());
          default -> throw unknownKey();
        }
      }
      json.endObject();
      if (functions.put(name, new RecordedModule.Function(code, recipe, counts)) != null) {
        throw unusable("names the function '" + name + "' twice in one module");
      }
    }
    json.endObject();
  }

  private Recipe functionRecipe(String names) {
    Recipe recipe = functionRecipes.get(names);
    if (recipe == null) {
      recipe = recipe(names, false);
      functionRecipes.put(names, recipe);
    }
    return recipe;
  }

  private Recipe recipe(String names, boolean forModule) {
    List<String> actions = new ArrayList<>();
    for (String name : Recipe.parse(names).actions()) {
      if (name.isEmpty()) {
        continue;
      }
      if (forModule && name.startsWith("-")) {
        // Whoever hands it to GCC checks it against the catalogue of switches.
        aSwitch = aSwitch == null ? name : aSwitch;
        actions.add(name);
        continue;
      }
      anAction = anAction == null ? name : anAction;
      Action action;
      try {
        action = Catalogue.action(name);
      } catch (MilestoneException unknown) {
        throw unusable("names the unknown action '" + name + "' at " + json.getPreviousPath());
      }
      if ((action.kind() == Action.Kind.MODULE) != forModule) {
        String scope = forModule ? "a module" : "a function";
        throw unusable(
            "gives " + scope + " the action '" + name + "' at " + json.getPreviousPath());
      }
      actions.add(name);
    }
    return new Recipe(actions);
  }

  private String field(Map<String, String> fields, String key) {
    String value = fields.get(key);
    if (value == null) {
      throw unusable("has no \"" + key + "\" in " + json.getPreviousPath());
    }
    return value;
  }

  private MilestoneException unknownKey() {
    return unusable("has the unknown key " + json.getPath());
  }

  private MilestoneException unusable(String cause) {
    return new MilestoneException(
        "the plan " + file + " " + cause + "; restore it, or delete it and record it again");
  }
}
