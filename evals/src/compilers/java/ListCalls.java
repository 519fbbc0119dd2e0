import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;

/** Prints a line for each call: its file, the called name, and the defining file, "external" or "unknown". */
public class ListCalls extends TreePathScanner<Void, Void> {
  private final Trees trees;

  ListCalls(Trees trees) {
    this.trees = trees;
  }

  public static void main(String[] args) throws Exception {
    Sources sources = Sources.analyze(Path.of(args[0]));
    for (CompilationUnitTree unit : sources.units()) new ListCalls(sources.trees()).scan(unit, null);
  }

  /** The methods that Lombok adds make calls that nobody wrote. */
  @Override
  public Void visitMethod(MethodTree method, Void unused) {
    return method.getBody() == null || isBlockInText(method.getBody()) ? super.visitMethod(method, unused) : null;
  }

  private boolean isBlockInText(Tree block) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    long start = trees.getSourcePositions().getStartPosition(unit, block);
    try {
      return start >= 0 && unit.getSourceFile().getCharContent(true).charAt((int) start) == '{';
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    ExpressionTree callee = call.getMethodSelect();
    String name = callee instanceof MemberSelectTree select ? select.getIdentifier().toString() : callee.toString();
    Element method = elementOf(callee);
    if (method != null && method.getKind() == ElementKind.CONSTRUCTOR) {
      if (isWritten(call)) printType(method.getEnclosingElement());
    } else {
      print(name, method instanceof ExecutableElement ? homeOf(method) : "unknown");
    }
    return super.visitMethodInvocation(call, unused);
  }

  @Override
  public Void visitNewClass(NewClassTree call, Void unused) {
    if (isWritten(call.getIdentifier())) printType(elementOf(call.getIdentifier()));
    return super.visitNewClass(call, unused);
  }

  /** The compiler adds calls of its own, such as a constructor's `super()`, and those have no end. */
  private boolean isWritten(Tree tree) {
    return trees.getSourcePositions().getEndPosition(getCurrentPath().getCompilationUnit(), tree) >= 0;
  }

  private void printType(Element type) {
    if (type == null) return;
    print(type.getSimpleName().toString(), type.asType().getKind() == TypeKind.ERROR ? "unknown" : homeOf(type));
  }

  private Element elementOf(Tree child) {
    return trees.getElement(new TreePath(getCurrentPath(), child));
  }

  private String homeOf(Element element) {
    TreePath path = trees.getPath(element);
    return path == null ? "external" : fileOf(path);
  }

  private void print(String name, String target) {
    System.out.println(fileOf(getCurrentPath()) + "\t" + name + "\t" + target);
  }

  private static String fileOf(TreePath path) {
    return path.getCompilationUnit().getSourceFile().getName();
  }
}
