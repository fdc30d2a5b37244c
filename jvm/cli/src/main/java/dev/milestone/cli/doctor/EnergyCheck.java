package dev.milestone.cli.doctor;

import dev.milestone.cli.doctor.Finding.Level;
import dev.milestone.lab.run.Meter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Says where {@code milestone tune} would get its figures of energy. */
final class EnergyCheck {
  private static final String SUBJECT = "energy";
  private static final String METER = "give `milestone tune` a meter's --energy-command";

  /** RAPL's counters move every millisecond. */
  private static final long PAUSE_NANOS = 20_000_000;

  private static final int PAUSES = 25;

  private EnergyCheck() {}

  static Finding of(Path powercap) {
    try {
      Optional<Meter> rapl = Meter.find(powercap, null, powercap);
      if (rapl.isEmpty()) {
        return new Finding(
            Level.NOTE,
            SUBJECT,
            "modelled, as there is no RAPL in " + powercap,
            "to measure it, "
                + METER
                + "; on Intel or AMD hardware, try `sudo modprobe intel_rapl_msr`");
      }
      return rises(rapl.get())
          ? Finding.ok(SUBJECT, "measured by RAPL")
          : new Finding(
              Level.NOTE,
              SUBJECT,
              "modelled, as RAPL's counters stand still",
              "to measure it, " + METER);
    } catch (IOException unreadable) {
      return new Finding(
          Level.NOTE,
          SUBJECT,
          "modelled, as " + unreadable.getMessage(),
          "only root may read RAPL, since power can betray secrets. On a machine of your own, run `sudo chmod a+r "
              + powercap
              + "/intel-rapl:*/energy_uj`, which lasts until a reboot; or "
              + METER);
    }
  }

  private static boolean rises(Meter meter) throws IOException {
    double start = meter.read();
    for (int pause = 0; pause < PAUSES; pause++) {
      LockSupport.parkNanos(PAUSE_NANOS);
      if (meter.read() > start) {
        return true;
      }
    }
    return false;
  }
}
