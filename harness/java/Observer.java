package assize;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Reports what a call printed, and what it made of its arguments. */
final class Observer {
  static final String FILE = "assize-observe";

  /** Those of the latest call, if they fitted the method. */
  Object[] arguments;

  private final byte[] marker = new Reader(FILE).bytes;
  private final OutputStream output = new FileOutputStream(FileDescriptor.out);

  Observer() throws IOException {
    new File(FILE).delete();
  }

  void report() {
    Object[] latest = arguments;
    arguments = null;
    try {
      System.out.flush();
      output.write(marker);
      if (latest == null) return;
      Frames frame = new Frames('A');
      Results.write(frame, latest, 0);
      frame.send();
    } catch (Throwable unobservable) {
      // The sample has closed its output, or has made an argument that holds itself.
    }
  }
}
