import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** The Java files under a folder, after javac has checked them. */
record Sources(Iterable<? extends CompilationUnitTree> units, Trees trees) {
  static Sources analyze(Path root) throws IOException {
    List<String> dependencies = Files.readAllLines(Path.of(System.getProperty("dependencies")));
    // What a build generates is beside its classes. It is seen through them, like any other dependency.
    var outputs =
        dependencies.stream().map(Path::of).filter(Files::isDirectory).map(Path::getParent).toList();
    List<Path> sources =
        Files.walk(root)
            .filter(path -> outputs.stream().noneMatch(path::startsWith))
            .filter(path -> path.toString().endsWith(".java") && !path.endsWith("module-info.java"))
            .toList();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources);
    // A missing annotation library must not stop the rest from being checked.
    var options = new ArrayList<>(List.of("-encoding", "UTF-8", "-XDshould-stop.ifError=FLOW"));
    if (!dependencies.isEmpty()) options.addAll(List.of("-cp", String.join(File.pathSeparator, dependencies)));
    var lombok = dependencies.stream().filter(path -> path.matches(".*[/\\\\]lombok-[\\d.]+jar")).findFirst();
    options.addAll(lombok.map(jar -> List.of("-processorpath", jar)).orElse(List.of("-proc:none")));
    JavacTask task = (JavacTask) compiler.getTask(null, null, diagnostic -> {}, options, null, files);

    var units = task.parse();
    task.analyze();
    return new Sources(units, Trees.instance(task));
  }
}
