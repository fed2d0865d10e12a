package io.shardsmith.processor.read.repository;

import static java.util.Objects.requireNonNull;

import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.read.JavaTypes;
import io.shardsmith.processor.read.UnresolvedTypeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** An interface and all that it extends, nearest first, in an order that no compiler changes. */
final class Hierarchy {
  private static final Set<String> OBJECT_METHODS = Set.of("toString", "hashCode");

  private final Elements elements;
  private final Types types;
  private final TypeElement root;
  private final Set<TypeElement> interfaces = new LinkedHashSet<>();

  Hierarchy(TypeElement root, Elements elements, Types types) {
    this.root = root;
    this.elements = elements;
    this.types = types;
    add(root);
  }

  static TypeElement ownerOf(ExecutableElement method) {
    return (TypeElement) requireNonNull(method.getEnclosingElement());
  }

  /** The names of the methods, constants and nested types. */
  List<String> memberNames() {
    return members().stream().map(m -> m.getSimpleName().toString()).distinct().toList();
  }

  /**
   * The methods that nothing overrides. Each list holds one, unless unrelated interfaces declare
   * the same signature.
   */
  List<List<ExecutableElement>> methods() {
    List<ExecutableElement> all = ElementFilter.methodsIn(members());
    Map<String, List<ExecutableElement>> byName =
        all.stream().collect(Collectors.groupingBy(method -> method.getSimpleName().toString()));
    Map<List<Object>, List<ExecutableElement>> bySignature = new LinkedHashMap<>();
    for (ExecutableElement method : all) {
      List<ExecutableElement> namesakes = byName.getOrDefault(name(method), List.of());
      if (!isOfObject(method) && namesakes.stream().noneMatch(other -> overrides(other, method))) {
        bySignature.computeIfAbsent(signature(method), _ -> new ArrayList<>()).add(method);
      }
    }
    return List.copyOf(bySignature.values());
  }

  private void add(TypeElement type) {
    if (interfaces.add(type)) {
      for (TypeMirror parent : type.getInterfaces()) {
        if (parent.getKind() != TypeKind.DECLARED) {
          throw new UnresolvedTypeException(parent.toString());
        }
        add(JavaTypes.element(parent));
      }
    }
  }

  private List<Element> members() {
    return interfaces.stream().<Element>flatMap(t -> t.getEnclosedElements().stream()).toList();
  }

  private boolean overrides(ExecutableElement method, ExecutableElement inherited) {
    TypeElement owner = ownerOf(method);
    return !owner.equals(inherited.getEnclosingElement())
        && elements.overrides(method, inherited, owner);
  }

  private List<Object> signature(ExecutableElement method) {
    if (!method.getModifiers().contains(Modifier.ABSTRACT)) {
      // Its types need not exist yet: they may be among those that are about to be generated.
      return List.of(method);
    }
    var resolved = (ExecutableType) types.asMemberOf((DeclaredType) root.asType(), method);
    return List.of(name(method), resolved.getParameterTypes().stream().map(JavaTypes::of).toList());
  }

  private static boolean isOfObject(ExecutableElement method) {
    return method.getParameters().isEmpty()
        ? OBJECT_METHODS.contains(name(method))
        : name(method).equals("equals")
            && method.getParameters().stream()
                .map(parameter -> JavaTypes.of(parameter.asType()))
                .toList()
                .equals(List.of(JavaType.of(Object.class)));
  }

  private static String name(ExecutableElement method) {
    return method.getSimpleName().toString();
  }
}
