package io.shardsmith.processor.read;

import static java.util.Objects.requireNonNull;

import io.shardsmith.processor.model.JavaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/** Copies the compiler's types into the model. */
public final class JavaTypes {
  private JavaTypes() {}

  /**
   * The model's form of a type; {@code void} is a primitive.
   *
   * @throws UnresolvedTypeException if any part of it does not exist yet
   */
  public static JavaType of(TypeMirror type) {
    return switch (type.getKind()) {
      case BOOLEAN -> JavaType.of(boolean.class);
      case BYTE -> JavaType.of(byte.class);
      case SHORT -> JavaType.of(short.class);
      case INT -> JavaType.of(int.class);
      case LONG -> JavaType.of(long.class);
      case CHAR -> JavaType.of(char.class);
      case FLOAT -> JavaType.of(float.class);
      case DOUBLE -> JavaType.of(double.class);
      case VOID -> JavaType.of(void.class);
      case ARRAY -> new JavaType.Array(of(((ArrayType) type).getComponentType()));
      case DECLARED ->
          declared(
              element(type),
              ((DeclaredType) type).getTypeArguments().stream().map(JavaTypes::of).toList());
      case WILDCARD ->
          new JavaType.Wildcard(
              Optional.ofNullable(((WildcardType) type).getExtendsBound()).map(JavaTypes::of),
              Optional.ofNullable(((WildcardType) type).getSuperBound()).map(JavaTypes::of));
      case TYPEVAR ->
          new JavaType.Variable(((TypeVariable) type).asElement().getSimpleName().toString());
      default -> throw new UnresolvedTypeException(type.toString());
    };
  }

  /** The class or interface, without type arguments. */
  public static JavaType.Declared of(TypeElement element) {
    return declared(element, List.of());
  }

  /** The class or interface of a declared type. */
  public static TypeElement element(TypeMirror declared) {
    return (TypeElement) ((DeclaredType) declared).asElement();
  }

  /** Whether generated code in that package can name the element and what encloses it. */
  public static boolean isVisibleFrom(String packageName, Element element) {
    boolean samePackage = packageOf(element).equals(packageName);
    for (Element e = element; !(e instanceof PackageElement); e = enclosing(e)) {
      if (e.getModifiers().contains(Modifier.PRIVATE)
          || !(samePackage || e.getModifiers().contains(Modifier.PUBLIC))) {
        return false;
      }
    }
    return true;
  }

  /** What encloses a type or one of its members, which is at least a package. */
  static Element enclosing(Element element) {
    return requireNonNull(element.getEnclosingElement());
  }

  private static JavaType.Declared declared(TypeElement element, List<JavaType> arguments) {
    List<String> simpleNames = new ArrayList<>();
    for (Element e = element; e instanceof TypeElement; e = e.getEnclosingElement()) {
      simpleNames.addFirst(e.getSimpleName().toString());
    }
    return new JavaType.Declared(packageOf(element), simpleNames, arguments);
  }

  private static String packageOf(Element element) {
    return element instanceof PackageElement found
        ? found.getQualifiedName().toString()
        : packageOf(enclosing(element));
  }
}
