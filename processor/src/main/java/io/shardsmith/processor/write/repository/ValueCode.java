package io.shardsmith.processor.write.repository;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import io.shardsmith.processor.model.query.Parameter;
import io.shardsmith.processor.plan.method.Input;
import io.shardsmith.processor.plan.method.Inputs;
import io.shardsmith.processor.write.ConversionCode;
import io.shardsmith.processor.write.GeneratedNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes the stored values of one method's inputs. Each is converted once for a call. */
final class ValueCode {
  private final ConversionCode conversions;
  private final Inputs inputs;
  private final Variables variables;
  private final Map<Parameter, CodeBlock> stored = new HashMap<>();
  private final CodeBlock member;

  ValueCode(GeneratedNames names, Inputs inputs, Variables variables) {
    this.conversions = new ConversionCode(names);
    this.inputs = inputs;
    this.variables = variables;
    this.member = CodeBlock.of("$N", variables.newName("each"));
  }

  /** A key or a row: its only part, or an array of them. */
  static CodeBlock tuple(List<CodeBlock> parts) {
    return parts.size() == 1
        ? parts.getFirst()
        : CodeBlock.of("$T.parts$L", Spi.ROUTE, Calls.inline(parts));
  }

  CodeBlock scalar(Parameter.Value parameter) {
    if (parameter.folded()) {
      return ConversionCode.folded(
          scalar(new Parameter.Value(parameter.path(), parameter.type(), parameter.nullable())));
    }
    return stored.computeIfAbsent(parameter, _ -> convert(inputs.scalar(parameter)));
  }

  /** A collection of the members' stored values or rows. */
  CodeBlock members(Parameter.Collection parameter) {
    return stored.computeIfAbsent(parameter, _ -> convert(inputs.members(parameter), parameter));
  }

  /** One part of the member that an expression for {@link #forEach} is about. */
  CodeBlock part(Parameter.Collection parameter, int index) {
    Input.Part part = inputs.members(parameter).parts().get(index);
    CodeBlock value = part.accessor().map(a -> CodeBlock.of("$L.$N()", member, a)).orElse(member);
    CodeBlock asStored = conversions.toStored(part.type(), value);
    return parameter.folded() ? ConversionCode.folded(asStored) : asStored;
  }

  /** A list with the expression's value for each member. */
  CodeBlock forEach(Parameter.Collection parameter, String suffix, CodeBlock expression) {
    List<Input.Step> access = inputs.members(parameter).access();
    require(access);
    return variables.local(
        access.getLast().name() + suffix,
        CodeBlock.of(
            "$T.mapEach($L, $L -> $L)", Spi.CONVERSIONS, path(access), member, expression));
  }

  private CodeBlock convert(Input.Scalar input) {
    List<Input.Step> access = input.access();
    require(access.stream().limit(access.size() - 1L).takeWhile(it -> !it.nullable()).toList());
    CodeBlock value = conversions.toStored(input.type(), path(access));
    List<CodeBlock> absent =
        IntStream.range(1, access.size())
            .filter(length -> access.get(length - 1).nullable())
            .mapToObj(length -> CodeBlock.of("$L == null", path(access.subList(0, length))))
            .toList();
    if (!absent.isEmpty()) {
      value = CodeBlock.of("$L ? null : $L", CodeBlock.join(absent, " || "), value);
    } else if (ConversionCode.isIdentity(input.type())) {
      return value;
    }
    return variables.local(access.getLast().name() + "Value", value);
  }

  private CodeBlock convert(Input.Members input, Parameter.Collection parameter) {
    require(input.access());
    Input.Part first = input.parts().getFirst();
    if (!parameter.folded()
        && first.accessor().isEmpty()
        && ConversionCode.isIdentity(first.type())) {
      return path(input.access());
    }
    List<CodeBlock> parts =
        IntStream.range(0, input.parts().size()).mapToObj(i -> part(parameter, i)).toList();
    return forEach(parameter, "Values", tuple(parts));
  }

  /** Checks each step of a path. */
  private void require(List<Input.Step> access) {
    for (int length = 1; length <= access.size(); length++) {
      List<Input.Step> start = access.subList(0, length);
      variables.required(path(start), start.stream().map(Input.Step::name).collect(joining(".")));
    }
  }

  private CodeBlock path(List<Input.Step> access) {
    CodeBlock.Builder code = variables.parameter(access.getFirst().name()).toBuilder();
    access.stream().skip(1).forEach(step -> code.add(".$N()", step.name()));
    return code.build();
  }
}
