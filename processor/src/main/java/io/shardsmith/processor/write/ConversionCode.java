package io.shardsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.shardsmith.processor.model.StandardType;
import io.shardsmith.processor.model.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the expressions that turn users' values into stored values, and back. Each evaluates its
 * operand once and declares no variable, so it can go anywhere.
 */
public final class ConversionCode {
  private static final ClassName CONVERSIONS = TypeNames.spi("Conversions");

  private final GeneratedNames names;

  public ConversionCode(GeneratedNames names) {
    this.names = names;
  }

  /** Whether the Java value is the stored value already. */
  public static boolean isIdentity(ValueType type) {
    return type instanceof ValueType.Direct;
  }

  /**
   * The stored value. Null stays null, for the runtime to accept or to refuse by name.
   *
   * @param value a primary expression, such as a name or a call
   */
  public CodeBlock toStored(ValueType type, CodeBlock value) {
    CodeBlock code = value;
    for (ValueType layer : layers(type)) {
      Step step = storing(layer);
      code = layer.isPrimitive() ? step.call(code) : step.callUnlessNull(code);
    }
    return code;
  }

  /**
   * The user's value.
   *
   * @param stored a primary expression of the stored class, or of its primitive
   * @param nullable whether {@code stored} may be null, which then stays null
   */
  public CodeBlock fromStored(ValueType type, CodeBlock stored, boolean nullable) {
    CodeBlock code = stored;
    for (ValueType layer : layers(type).reversed()) {
      Step step = loading(layer);
      code = nullable ? step.callUnlessNull(code) : step.call(code);
    }
    return code;
  }

  /** The types that need converting, from the outside in. */
  private static List<ValueType> layers(ValueType type) {
    List<ValueType> layers =
        switch (type) {
          case ValueType.Wrapper wrapper -> layers(wrapper.inner());
          case ValueType.Converted converted -> layers(converted.inner());
          case ValueType.Direct _, ValueType.Standard _, ValueType.Enumeration _ ->
              new ArrayList<>();
        };
    if (!isIdentity(type)) {
      layers.addFirst(type);
    }
    return layers;
  }

  private Step storing(ValueType type) {
    TypeName owner = TypeNames.of(type.javaType());
    return switch (type) {
      case ValueType.Wrapper wrapper -> new Step.Getter(owner, wrapper.accessor());
      case ValueType.Enumeration _ -> new Step.Getter(owner, "name");
      case ValueType.Converted converted -> new Step.Call(converter(converted), "toStored");
      case ValueType.Standard standard -> helper("from", standard.standard());
      case ValueType.Direct _ -> throw new IllegalArgumentException("nothing to convert");
    };
  }

  private Step loading(ValueType type) {
    TypeName owner = TypeNames.of(type.javaType());
    return switch (type) {
      case ValueType.Wrapper _ -> new Step.Constructor(owner);
      case ValueType.Enumeration _ -> new Step.Constant(owner);
      case ValueType.Converted converted -> new Step.Call(converter(converted), "fromStored");
      case ValueType.Standard standard -> helper("to", standard.standard());
      case ValueType.Direct _ -> throw new IllegalArgumentException("nothing to convert");
    };
  }

  private static Step helper(String direction, StandardType type) {
    return new Step.Call(
        CodeBlock.of("$T", CONVERSIONS), direction + type.javaClass().getSimpleName());
  }

  private CodeBlock converter(ValueType.Converted type) {
    return CodeBlock.of("$T.$N", names.converters(), names.converterField(type.converter()));
  }

  /** A function of one value, which can be written as a call or as a method reference. */
  private sealed interface Step {
    record Getter(TypeName owner, String name) implements Step {}

    record Call(CodeBlock target, String name) implements Step {}

    record Constructor(TypeName owner) implements Step {}

    record Constant(TypeName enumeration) implements Step {}

    default CodeBlock call(CodeBlock value) {
      return switch (this) {
        case Getter getter -> CodeBlock.of("$L.$N()", value, getter.name());
        case Call(CodeBlock target, String name) -> CodeBlock.of("$L.$N($L)", target, name, value);
        case Constructor(TypeName owner) -> CodeBlock.of("new $T($L)", owner, value);
        case Constant(TypeName type) ->
            CodeBlock.of("$T.toEnum($T.class, $L)", CONVERSIONS, type, value);
      };
    }

    default CodeBlock callUnlessNull(CodeBlock value) {
      return switch (this) {
        case Getter(TypeName owner, String name) -> map(value, CodeBlock.of("$T::$N", owner, name));
        case Call(CodeBlock target, String name) ->
            map(value, CodeBlock.of("$L::$N", target, name));
        case Constructor(TypeName owner) -> map(value, CodeBlock.of("$T::new", owner));
        case Constant(TypeName type) ->
            CodeBlock.of("$T.toEnumOrNull($T.class, $L)", CONVERSIONS, type, value);
      };
    }

    private static CodeBlock map(CodeBlock value, CodeBlock reference) {
      return CodeBlock.of("$T.map($L, $L)", CONVERSIONS, value, reference);
    }
  }

  /** Stored text as a case-insensitive term holds it. */
  public static CodeBlock folded(CodeBlock text) {
    return CodeBlock.of("$T.fold($L)", CONVERSIONS, text);
  }
}
