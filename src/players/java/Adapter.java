package plyground;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Objects;
import java.util.Scanner;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Serves an entry over the Go Text Protocol, with four commands of our own: "settings PLY ALPHABETA
 * COLOUR BASE MILLIS" before "clear_board", "verdict" for isWinX, isWinO and isTie, "drops_coin" for
 * whether choosing a winning move also plays it, and "thinking_time" for the microseconds that it takes.
 *
 * <p>The entry is called by reflection, so it may bring its own copy of the interface, in any package.
 */
public final class Adapter {
    private static final int MAX_FRAMES = 12;
    private static final int MAX_CAUSES = 3;
    private static final int MAX_IDLE_THREADS = 64;
    private static final boolean IS_QUESTIONED = Boolean.getBoolean("plyground.questioned");

    private final URL classes;
    private final String className;
    private final Thread thinker = Thread.currentThread();
    private final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1);
    /** Shows where an entry is whose time is nearly up, since it will be ended without a word. */
    private final Runnable alarm =
            () -> System.err.print("\nStill thinking as its time ran out:\n" + lines(thinker.getStackTrace()));
    private final Set<Thread> ownThreads;
    private Loader loader;
    /** The entry's classes as they are before any call, while it is being questioned. */
    private Loader untouched;
    private Object entry;
    private String lastCall = "";
    private String[] size;
    private String[] settings;
    private int base;
    /** The entry's last choice, which it is told only once the referee has accepted it. */
    private String[] chosen;

    /** Loads the entry apart from our own classes, and remembers what it has loaded. */
    private final class Loader extends URLClassLoader {
        final List<Class<?>> loaded = new CopyOnWriteArrayList<>();

        Loader() {
            super(new URL[] {classes}, Adapter.class.getClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            Class<?> found = super.findClass(name);
            loaded.add(found);
            return found;
        }
    }

    private Adapter(URL classes, String className) {
        this.classes = classes;
        this.className = className;
        alarms.setRemoveOnCancelPolicy(true);
        alarms.prestartCoreThread();
        ownThreads = Thread.getAllStackTraces().keySet();
    }

    /** Takes the folder of compiled classes and the entry's class name. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream answers = System.out;
        // Whatever the entry reads or prints stays clear of the protocol.
        System.setIn(new ByteArrayInputStream(new byte[0]));
        PrintStream chatter = new PrintStream(System.err, true) {
            @Override
            public void close() {
                flush();
            }
        };
        System.setOut(chatter);
        System.setErr(chatter);
        Adapter adapter = new Adapter(new File(arguments[0]).toURI().toURL(), arguments[1]);
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            answers.print("\n".concat(adapter.answer(line.split(" "))).concat("\n\n"));
            answers.flush();
        }
        Runtime.getRuntime().halt(0);
    }

    private String answer(String[] words) {
        try {
            return "= ".concat(obey(words));
        } catch (InvocationTargetException thrown) {
            return report(thrown.getCause());
        } catch (NoSuchMethodException missing) {
            return "? the entry has no " + missing.getMessage();
        } catch (Exception | Error thrown) {
            return report(thrown);
        }
    }

    private String obey(String[] words) throws ReflectiveOperationException, IOException {
        switch (words[0]) {
            case "boardsize":
                size = words;
                return "";
            case "settings":
                settings = words;
                return "";
            case "clear_board":
                newGame();
                return "";
            case "play":
                playChosen();
                play(words[1], words[2]);
                return "";
            case "genmove":
                playChosen();
                long column = think() - base + 1;
                chosen = new String[] {words[1], Long.toString(column)};
                return chosen[1];
            case "verdict":
                playChosen();
                return call("isWinX") + " " + call("isWinO") + " " + call("isTie");
            case "drops_coin":
                boolean hadWon = (Boolean) call("isWinX");
                think();
                return String.valueOf(!hadWon && (Boolean) call("isWinX"));
            case "thinking_time":
                ThreadMXBean threads = ManagementFactory.getThreadMXBean();
                long before = threads.getCurrentThreadCpuTime();
                think();
                return Long.toString((threads.getCurrentThreadCpuTime() - before) / 1000);
            default:
                return "2";
        }
    }

    /** Loads the classes afresh, so that no static field carries over from the last game. */
    private void newGame() throws ReflectiveOperationException, IOException {
        entry = null;
        chosen = null;
        if (loader != null) {
            haltIfThreadsLinger();
        }
        if (loader == null || !IS_QUESTIONED || !staticsAreUntouched()) {
            if (loader != null) {
                loader.close();
            }
            loader = new Loader();
        }
        lastCall = "the constructor";
        Constructor<?> constructor;
        try {
            constructor = loader.loadClass(className).getDeclaredConstructor();
        } catch (NoSuchMethodException missing) {
            throw new NoSuchMethodException("constructor without arguments");
        }
        constructor.setAccessible(true);
        entry = constructor.newInstance();
        base = Integer.parseInt(settings[4]);
        call("initializeBoard", Integer.valueOf(size[1]), Integer.valueOf(size[2]));
        call("setPly", Integer.valueOf(settings[1]));
        call("useAlphaBeta", Boolean.valueOf(settings[2]));
        call(settings[3].equals("black") ? "setComputerX" : "setComputerO");
    }

    /** Whether loading afresh would change nothing. Hundreds of questions are far quicker without it. */
    private boolean staticsAreUntouched() {
        if (untouched == null) {
            untouched = new Loader();
        }
        try {
            for (Class<?> used : loader.loaded) {
                for (Field field : used.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers()) || field.getType() == Scanner.class) {
                        continue;
                    }
                    Field fresh = untouched.loadClass(used.getName()).getDeclaredField(field.getName());
                    field.setAccessible(true);
                    fresh.setAccessible(true);
                    if (!Objects.deepEquals(field.get(null), fresh.get(null))) {
                        return false;
                    }
                }
            }
            return true;
        } catch (Exception | LinkageError unknown) {
            return false;
        }
    }

    /** Threads left by the last game would take time from others. The referee starts a new machine. */
    private void haltIfThreadsLinger() {
        Thread[] threads = new Thread[MAX_IDLE_THREADS];
        int count = Thread.enumerate(threads);
        boolean lingers = count == threads.length;
        for (int index = 0; index < count; index++) {
            lingers |= !ownThreads.contains(threads[index]) && threads[index].getState() == Thread.State.RUNNABLE;
        }
        if (lingers) {
            Runtime.getRuntime().halt(0);
        }
    }

    private long think() throws ReflectiveOperationException {
        long nearlyAll = Long.parseLong(settings[5]) * 9 / 10;
        Future<?> pending = alarms.schedule(alarm, nearlyAll, TimeUnit.MILLISECONDS);
        try {
            return ((Number) call("getComputerMove")).longValue();
        } finally {
            pending.cancel(false);
        }
    }

    private void playChosen() throws ReflectiveOperationException {
        String[] move = chosen;
        chosen = null;
        if (move != null) {
            play(move[0], move[1]);
        }
    }

    private void play(String colour, String column) throws ReflectiveOperationException {
        call(colour.equals("black") ? "moveX" : "moveO", Integer.parseInt(column) - 1 + base);
    }

    private Object call(String name, Object... arguments) throws ReflectiveOperationException {
        lastCall = name;
        Class<?>[] types = new Class<?>[arguments.length];
        for (int index = 0; index < types.length; index++) {
            types[index] = arguments[index] instanceof Boolean ? boolean.class : int.class;
        }
        Method method;
        try {
            method = entry.getClass().getMethod(name, types);
        } catch (NoSuchMethodException missing) {
            throw new NoSuchMethodException("public method " + name);
        }
        method.setAccessible(true);
        return method.invoke(entry, arguments);
    }

    /** Prints the entry's own part of the trace, and gives the answer that names the exception. */
    private String report(Throwable thrown) {
        // It may have thrown for want of memory.
        entry = null;
        StringBuilder trace = new StringBuilder("\n");
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            trace.append(depth == 0 ? "" : "Caused by: ").append(describe(cause)).append('\n');
            trace.append(lines(cause.getStackTrace()));
            cause = cause.getCause();
        }
        System.err.print(trace);
        System.err.flush();
        return "? " + lastCall + " threw " + describe(thrown);
    }

    /** The innermost frames, down to where the entry was called. */
    private static String lines(StackTraceElement[] frames) {
        StringBuilder lines = new StringBuilder();
        for (int index = 0; index < Math.min(frames.length, MAX_FRAMES); index++) {
            String owner = frames[index].getClassName();
            if (owner.contains(".reflect.") || owner.equals(Adapter.class.getName())) {
                break;
            }
            lines.append("\tat ").append(frames[index]).append('\n');
        }
        return lines.toString();
    }

    private static String describe(Throwable thrown) {
        String text = thrown.toString().replace('\n', ' ').replace('\r', ' ');
        return text.substring(0, Math.min(text.length(), 250));
    }
}
