package assize;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * A javac that stays warm. Its arguments are the class path. Each request is a source text, and after it the path
 * and the text of any other file, each behind a separator. The answer is "C" and each class's name and bytes,
 * or "X" and each error's line, a tab, its message and a NUL. It never runs what it compiles, and only the
 * open jars are shared between requests.
 */
public final class Compiler {
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-implicit:none", "-g", "-nowarn", "-Xlint:none", "-Xmaxerrs", "3", "-XDstringConcat=inline");

  private static final String SEPARATOR = "\0assize-file\0";

  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);

  Compiler(String... classPath) throws IOException {
    List<File> entries = new ArrayList<>();
    for (String path : classPath) entries.add(new File(path));
    files.setLocation(StandardLocation.CLASS_PATH, entries);
    files.setLocation(StandardLocation.SOURCE_PATH, List.of());
  }

  public static void main(String[] classPath) throws IOException {
    Compiler compiler = new Compiler(classPath);
    DataInputStream requests = new DataInputStream(System.in);
    try {
      while (true) {
        byte[] source = new byte[Integer.reverseBytes(requests.readInt())];
        requests.readFully(source);
        compiler.compile(new String(source, StandardCharsets.UTF_8)).send();
      }
    } catch (EOFException noMoreRequests) {
      System.exit(0);
    }
  }

  Frames compile(String request) {
    String[] parts = request.split(SEPARATOR, -1);
    List<JavaFileObject> sources = new ArrayList<>(List.of(fileOf(Errors.SOURCE_FILE, parts[0])));
    for (int at = 1; at + 1 < parts.length; at += 2) sources.add(fileOf("Other" + at + ".java", parts[at + 1]));
    Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();
    DiagnosticCollector<JavaFileObject> notes = new DiagnosticCollector<>();
    if (javac.getTask(Writer.nullWriter(), writingTo(classes), notes, OPTIONS, null, sources).call()) {
      Frames answer = new Frames('C');
      classes.forEach((name, bytes) -> answer.sizedText(name).sizedBytes(bytes.toByteArray()));
      return answer;
    }
    Frames answer = new Frames('X');
    for (Diagnostic<?> note : notes.getDiagnostics()) {
      if (note.getKind() != Diagnostic.Kind.ERROR) continue;
      int file = note.getSource() == null ? 0 : sources.indexOf(note.getSource());
      long line = note.getLineNumber();
      String place = file > 0 ? "0\t" + parts[2 * file - 1] + ", line " + line + ": " : line + "\t";
      answer.text(place + note.getMessage(Locale.ROOT).replace('\0', ' ')).tag(0);
    }
    return answer;
  }

  private static JavaFileObject fileOf(String fileName, String source) {
    return new SimpleJavaFileObject(URI.create("memory:///" + fileName), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return source;
      }

      /** Lets any class be public. */
      @Override
      public boolean isNameCompatible(String name, Kind kind) {
        return !name.equals("module-info") && !name.equals("package-info");
      }
    };
  }

  private JavaFileManager writingTo(Map<String, ByteArrayOutputStream> classes) {
    return new ForwardingJavaFileManager<>(files) {
      @Override
      public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
        return new SimpleJavaFileObject(URI.create("memory:///output"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return classes.computeIfAbsent(name, absent -> new ByteArrayOutputStream());
          }
        };
      }

      @Override
      public boolean contains(Location place, FileObject file) {
        return true;
      }
    };
  }
}
