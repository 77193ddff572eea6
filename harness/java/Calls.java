package assize;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** Calls the entry point with each list of arguments. */
final class Calls {
  private static final long LONG_CALL_NANOSECONDS = 200_000_000;
  private static long cpuAtLastReading;

  static void run(Sample sample, String entryPoint, Reader input) {
    List<Method> overloads;
    Observer observer;
    try {
      observer = new File(Observer.FILE).exists() ? new Observer() : null;
      overloads = load(sample, entryPoint);
    } catch (Throwable error) {
      new Frames('X').text(Errors.describe(error)).send();
      return;
    }
    if (observer != null) observer.report();
    new Frames('L').send();
    while (input.hasMore()) {
      int length = input.int32();
      int end = input.at + length;
      Frames answer;
      try {
        answer = call(overloads, (List<?>) input.value(), observer);
      } catch (Throwable error) {
        answer = new Frames('E').text(Errors.describe(error));
      }
      if (observer != null) observer.report();
      answer.send();
      input.at = end;
    }
  }

  private static List<Method> load(Sample sample, String entryPoint) throws ClassNotFoundException {
    int dot = entryPoint.lastIndexOf('.');
    String name = entryPoint.substring(dot + 1);
    List<Method> overloads = sample.methods(name, dot < 0 ? "Solution" : entryPoint.substring(0, dot));
    if (overloads.isEmpty()) throw new Misfit("The sample defines no method named " + name);
    for (Method method : overloads) method.setAccessible(true);
    Class.forName(overloads.get(0).getDeclaringClass().getName(), true, sample);
    return overloads;
  }

  private static Frames call(List<Method> overloads, List<?> values, Observer observer)
      throws ReflectiveOperationException {
    Method best = null;
    Object[] bestArguments = null;
    long bestDistance = Long.MAX_VALUE;
    String misfit = null;
    for (Method method : overloads) {
      try {
        Arguments conversion = new Arguments();
        Object[] arguments = conversion.convertFor(method, values);
        // A private overload is a helper.
        long distance = conversion.distance + (Modifier.isPrivate(method.getModifiers()) ? 1L << 40 : 0);
        // Reflection lists methods in no fixed order, and a verdict must not depend on it.
        if (distance > bestDistance) continue;
        if (distance == bestDistance && method.toString().compareTo(best.toString()) > 0) continue;
        best = method;
        bestArguments = arguments;
        bestDistance = distance;
      } catch (Misfit error) {
        if (misfit == null || method.getParameterCount() == values.size()) misfit = error.getMessage();
      }
    }
    if (best == null) throw new Misfit("The arguments do not fit " + overloads.get(0).getName() + ": " + misfit);

    if (observer != null) observer.arguments = bestArguments;
    Object receiver = Sample.receiverOf(best);
    long started = System.nanoTime();
    Object result = best.invoke(receiver, bestArguments);
    Frames frame = new Frames('V').float64(withoutWaiting(System.nanoTime() - started) / 1e9);
    Results.write(frame, result, 0);
    return frame;
  }

  /** Waiting for a core does not count. The clock of CPU time is slow to load, so it is only read after a long call. */
  private static long withoutWaiting(long nanoseconds) {
    if (nanoseconds < LONG_CALL_NANOSECONDS) return nanoseconds;
    long before = cpuAtLastReading;
    cpuAtLastReading = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    return Math.min(nanoseconds, cpuAtLastReading - before);
  }
}
