import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;

/**
 * Prints a line for each declaration and each use of a name: its kind ("use" or "call" for a use), file, line, name,
 * and the id of the declaration.
 */
public class ListUses extends TreePathScanner<Void, Void> {
  private final Trees trees;
  private final CompilationUnitTree unit;
  private final String text;

  ListUses(Trees trees, CompilationUnitTree unit) throws Exception {
    this.trees = trees;
    this.unit = unit;
    this.text = unit.getSourceFile().getCharContent(true).toString();
  }

  public static void main(String[] args) throws Exception {
    Sources sources = Sources.analyze(Path.of(args[0]));
    for (CompilationUnitTree unit : sources.units()) new ListUses(sources.trees(), unit).scan(unit, null);
  }

  @Override
  public Void visitClass(ClassTree type, Void unused) {
    declare("type", type.getModifiers());
    return super.visitClass(type, unused);
  }

  @Override
  public Void visitMethod(MethodTree method, Void unused) {
    if (method.getReturnType() != null) declare("function", method.getReturnType());
    return super.visitMethod(method, unused);
  }

  @Override
  public Void visitVariable(VariableTree variable, Void unused) {
    Element element = trees.getElement(getCurrentPath());
    if (element != null && element.getKind().isField()) {
      var modifiers = element.getModifiers();
      boolean isConstant = modifiers.contains(Modifier.STATIC) && modifiers.contains(Modifier.FINAL);
      declare(isConstant ? "constant" : "field", variable.getType());
    }
    return super.visitVariable(variable, unused);
  }

  @Override
  public Void visitIdentifier(IdentifierTree name, Void unused) {
    use(name.getName());
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree select, Void unused) {
    use(select.getIdentifier());
    return super.visitMemberSelect(select, unused);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree reference, Void unused) {
    use(reference.getName());
    return super.visitMemberReference(reference, unused);
  }

  /** The tree has no position for a declaration's name, so it is searched for after the part `before`. */
  private void declare(String kind, Tree before) {
    Element element = trees.getElement(getCurrentPath());
    String name = element == null ? null : nameInFile(element);
    if (name == null) return;
    long start = trees.getSourcePositions().getStartPosition(unit, getCurrentPath().getLeaf());
    var match = Pattern.compile("\\b" + Pattern.quote(element.getSimpleName().toString()) + "\\b").matcher(text);
    if (match.find((int) Math.max(start, endOf(before)))) print(kind, match.start(), name, element);
  }

  private void use(Name name) {
    Tree tree = getCurrentPath().getLeaf();
    int start = (int) endOf(tree) - name.length();
    // The compiler adds names of its own, which are not in the text.
    if (!text.startsWith(name.toString(), start)) return;
    Element element = trees.getElement(getCurrentPath());
    if (element == null || element.asType().getKind() == TypeKind.ERROR && !element.getKind().isField()) return;
    if (!element.getSimpleName().equals(name)) return;

    boolean isCall =
        getCurrentPath().getParentPath().getLeaf() instanceof MethodInvocationTree call
            && call.getMethodSelect() == tree;
    print(isCall ? "call" : "use", start, name.toString(), element);
  }

  /** "Outer.Inner.member", or null for what is declared inside a method or an anonymous class. */
  private static String nameInFile(Element element) {
    Element owner = element.getEnclosingElement();
    if (element.getSimpleName().isEmpty()) return null;
    if (owner instanceof PackageElement) return element.getSimpleName().toString();
    String outer = owner instanceof TypeElement ? nameInFile(owner) : null;
    return outer == null ? null : outer + "." + element.getSimpleName();
  }

  private long endOf(Tree tree) {
    return trees.getSourcePositions().getEndPosition(unit, tree);
  }

  private void print(String kind, long position, String name, Element element) {
    String id = element.getKind() + " " + element.getEnclosingElement() + " " + element;
    String line = String.valueOf(unit.getLineMap().getLineNumber(position));
    System.out.println(String.join("\t", kind, unit.getSourceFile().getName(), line, name, id));
  }
}
