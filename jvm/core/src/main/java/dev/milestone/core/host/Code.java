package dev.milestone.core.host;

import java.util.Map;

/** The digests that native/Fingerprint.h defines, of a module before any optimisation. */
public interface Code {
  /** Changes with anything in the module that can change its code or data. */
  String module();

  /** For each definition by name, a digest that only an edit of that function changes. */
  Map<String, String> functions();
}
