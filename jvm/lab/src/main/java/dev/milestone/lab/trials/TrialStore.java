package dev.milestone.lab.trials;

import static dev.milestone.lab.trials.Cells.GSON;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.recording.Digest;
import dev.milestone.lab.database.Database;
import dev.milestone.lab.database.Format;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The trials and runs of {@code milestone tune}. What a method has stored when it returns survives
 * a kill, and other processes see it.
 *
 * <p>Nothing is overwritten: the first trial of a plan and the first memo of a name are the ones
 * found, so a resumed run sees what the killed one saw.
 */
public final class TrialStore implements AutoCloseable {
  private static final String SUBJECT = "(SELECT id FROM subjects WHERE subject = ?)";
  private static final String TRIALS = "SELECT trial FROM trials WHERE subject = " + SUBJECT;

  /** A run without its steps. */
  public record Heading(long number, Run.Start start, int trials, @Nullable Result result) {}

  private final Path file;
  private final Database database;

  private TrialStore(Path file, Database database) {
    this.file = file;
    this.database = database;
  }

  /** Opens the file, and makes it if there is none. */
  public static TrialStore open(Path file) {
    return new TrialStore(file, Database.open(file, true, Format.TRIALS));
  }

  /** Opens a file that holds at least one run, and leaves any other as it is. */
  public static TrialStore openToRead(Path file) {
    String wayOut = "; run `milestone tune` first, or name its file with --database";
    if (!Files.exists(file)) {
      throw new MilestoneException(file + " does not exist" + wayOut);
    }
    Database database = Database.open(file, false, Format.LABELS);
    if (!database.has(Format.TRIALS) || database.number("SELECT count(*) FROM runs") == 0) {
      database.close();
      throw new MilestoneException(file + " holds no tuning run" + wayOut);
    }
    return new TrialStore(file, database);
  }

  /** The first trial of these recipes. Branch counts are ignored. */
  public Optional<Trial> find(Subject subject, ProgramPlan plan) {
    return trials(subject, "AND plan_digest = ? ORDER BY id", digest(plan)).stream()
        .filter(trial -> PlanJson.of(trial.plan()).equals(PlanJson.of(plan)))
        .findFirst();
  }

  /** The first trial that built this binary, under whatever plan. */
  public Optional<Trial> findByBinary(Subject subject, String digest) {
    return trials(subject, "AND binary = ? AND binary != '' ORDER BY id LIMIT 1", digest).stream()
        .findFirst();
  }

  /** From the oldest. A plan that was measured twice is there twice. */
  public List<Trial> all(Subject subject) {
    return database.query(TRIALS + " ORDER BY id", this::readTrial, GSON.toJson(subject));
  }

  private List<Trial> trials(Subject subject, String condition, String value) {
    return database.query(TRIALS + " " + condition, this::readTrial, GSON.toJson(subject), value);
  }

  /** Stores a trial that is no step of a run. Storing the very same again changes nothing. */
  public void record(Subject subject, Trial trial) {
    database.atomically(() -> insert(subject, trial));
  }

  private long insert(Subject subject, Trial trial) {
    long owner = idOf(subject);
    String json = GSON.toJson(trial);
    String plan = digest(trial.plan());
    List<Long> same =
        database.query(
            "SELECT id FROM trials WHERE subject = ? AND plan_digest = ? AND trial = ?",
            row -> row.getLong(1),
            owner,
            plan,
            json);
    if (!same.isEmpty()) {
      return same.get(0);
    }
    database.execute(
        "INSERT INTO trials VALUES (NULL, ?, ?, ?, ?)", owner, plan, trial.binary(), json);
    return database.number("SELECT last_insert_rowid()");
  }

  /** Keeps the text unless the name already has one, and returns the one that is kept. */
  public String remember(Subject subject, String name, String text) {
    database.execute("INSERT OR IGNORE INTO memos VALUES (?, ?, ?)", idOf(subject), name, text);
    return recall(subject, name).orElseThrow();
  }

  public Optional<String> recall(Subject subject, String name) {
    String select = "SELECT memo FROM memos WHERE subject = " + SUBJECT + " AND name = ?";
    return database.query(select, row -> row.getString(1), GSON.toJson(subject), name).stream()
        .findFirst();
  }

  /** Starts a run, and returns its number. */
  public long begin(Run.Start start) {
    AtomicLong number = new AtomicLong();
    database.atomically(
        () -> {
          database.execute("INSERT INTO runs VALUES (NULL, ?, NULL)", GSON.toJson(start));
          number.set(database.number("SELECT last_insert_rowid()"));
        });
    return number.get();
  }

  /** Adds the run's next step, and with it records the step's trial. */
  public void step(long run, Run.Step step) {
    Subject subject = heading(run).start().subject();
    database.atomically(
        () ->
            database.execute(
                "INSERT INTO steps SELECT ?1, count(*), ?2, ?3, ?4, ?5, ?6 FROM steps WHERE run = ?1",
                run,
                insert(subject, step.trial()),
                step.seconds(),
                step.reused(),
                step.note(),
                step.best()));
  }

  public void finish(long run, Result result) {
    database.execute("UPDATE runs SET result = ? WHERE id = ?", GSON.toJson(result), run);
  }

  /** Replaces what a finished run says of itself. Its trials keep their subject. */
  public Run restate(long run, Run.Start start, Result result) {
    database.execute(
        "UPDATE runs SET start = ?, result = ? WHERE id = ?",
        GSON.toJson(start),
        GSON.toJson(result),
        run);
    return run(run);
  }

  public Run run(long number) {
    // The heading first, so that a run that ends meanwhile has no result with steps missing.
    Heading heading = heading(number);
    List<Run.Step> steps =
        database.query(
            "SELECT trials.trial, seconds, reused, note, best FROM steps"
                + " JOIN trials ON trials.id = steps.trial WHERE run = ? ORDER BY position",
            row ->
                new Run.Step(
                    readTrial(row),
                    row.getDouble("seconds"),
                    row.getBoolean("reused"),
                    row.getString("note"),
                    row.getInt("best")),
            number);
    return new Run(number, heading.start(), steps, heading.result());
  }

  /** The number of the run that began last; 0 if there is none. */
  public long latest() {
    return database.number("SELECT ifnull(max(id), 0) FROM runs");
  }

  /** From the oldest. */
  public List<Heading> runs() {
    return headings("ORDER BY id");
  }

  private Heading heading(long number) {
    List<Heading> found = headings("WHERE id = ?", number);
    if (found.isEmpty()) {
      throw new MilestoneException(
          file + " has no run " + number + "; `milestone report --list` shows its runs");
    }
    return found.get(0);
  }

  private List<Heading> headings(String condition, Object... values) {
    return database.query(
        "SELECT id, start, result, (SELECT count(*) FROM steps WHERE run = id) FROM runs "
            + condition,
        row ->
            new Heading(
                row.getLong(1),
                read(row.getString(2), Run.Start.class),
                row.getInt(4),
                row.getString(3) == null ? null : read(row.getString(3), Result.class)),
        values);
  }

  private Trial readTrial(ResultSet row) throws SQLException {
    return read(row.getString(1), Trial.class);
  }

  private <T> T read(String json, Class<T> type) {
    try {
      return GSON.fromJson(json, type);
    } catch (RuntimeException damaged) {
      // Gson has no one exception for text that is not JSON and JSON that is not the record.
      throw new MilestoneException(file + " holds a damaged row; use another database", damaged);
    }
  }

  private long idOf(Subject subject) {
    String json = GSON.toJson(subject);
    database.execute("INSERT OR IGNORE INTO subjects VALUES (NULL, ?)", json);
    return database.number("SELECT " + SUBJECT, json);
  }

  private static String digest(ProgramPlan plan) {
    return Digest.of(PlanJson.of(plan).toString());
  }

  @Override
  public void close() {
    database.close();
  }
}
