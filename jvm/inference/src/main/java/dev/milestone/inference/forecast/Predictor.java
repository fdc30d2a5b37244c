package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Situation;
import dev.milestone.core.goal.Quantity;
import dev.milestone.inference.OnnxNetwork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** MileStone's performance predictor (GNNPP), on ONNX Runtime. */
public final class Predictor implements AutoCloseable {
  /** Keeps a run's matrices within the processor's cache. */
  private static final int BATCH_NODES = 1024;

  private final Encoding encoding;
  private final int recipes;
  private final int width;
  private final List<ErrorModel> errorModels = new ArrayList<>();
  private final OnnxNetwork network;

  public Predictor(ForecastModels models) {
    encoding = Encoding.of(models);
    recipes = models.book().size();
    int members = (int) models.number(ForecastModels.MEMBERS);
    width = members * Votes.width(encoding.embeddingWidth(), recipes);
    for (Quantity quantity : Quantity.values()) {
      errorModels.add(ErrorModel.of(models, quantity));
    }
    String file = ForecastModels.PREDICTOR_FILE;
    network = new OnnxNetwork(models.path(file), models.file(file));
  }

  public List<Outlook> outlooks(List<Situation> situations) {
    List<Outlook> outlooks = new ArrayList<>();
    for (Votes votes : votes(situations)) {
      outlooks.add(outlook(votes));
    }
    return outlooks;
  }

  public Outlook outlook(Votes votes) {
    return votes.outlook(errorModels);
  }

  public synchronized List<Votes> votes(List<Situation> situations) {
    List<Votes> votes = new ArrayList<>();
    List<Portrait> batch = new ArrayList<>();
    int nodes = 0;
    for (Situation situation : situations) {
      Portrait portrait = encoding.portrait(situation);
      batch.add(portrait);
      nodes += portrait.nodes();
      if (nodes >= BATCH_NODES || votes.size() + batch.size() == situations.size()) {
        encoding.feed(batch, network);
        float[] rows = network.run("votes", batch.size(), width);
        for (int start = 0; start < rows.length; start += width) {
          float[] row = Arrays.copyOfRange(rows, start, start + width);
          votes.add(new Votes(row, encoding.embeddingWidth(), recipes));
        }
        batch.clear();
        nodes = 0;
      }
    }
    return votes;
  }

  @Override
  public synchronized void close() {
    network.close();
  }
}
