import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.file.*;
import java.util.List;
import javax.tools.*;

/** The Java files under a folder, after javac has checked them. */
record Sources(Iterable<? extends CompilationUnitTree> units, Trees trees) {
  static Sources analyze(Path root) throws IOException {
    List<Path> sources =
        Files.walk(root)
            .filter(path -> path.toString().endsWith(".java") && !path.endsWith("module-info.java"))
            .toList();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources);
    // A missing annotation library must not stop the rest from being checked.
    var options = List.of("-proc:none", "-encoding", "UTF-8", "-XDshould-stop.ifError=FLOW");
    JavacTask task = (JavacTask) compiler.getTask(null, null, diagnostic -> {}, options, null, files);

    var units = task.parse();
    task.analyze();
    return new Sources(units, Trees.instance(task));
  }
}
