package io.shardsmith.processor.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something wrong with the user's code. Its wording comes from a catalogue: a class of functions
 * with typed arguments, one for each area.
 *
 * @param problem makes sense alone, starts in lower case, and does not name the method
 * @param notes the evidence
 * @param help the remedies, one a line
 */
public record Finding(
    Tag tag,
    Severity severity,
    String problem,
    Optional<Excerpt> excerpt,
    List<String> notes,
    List<String> help) {

  public Finding {
    notes = List.copyOf(notes);
    help = List.copyOf(help);
  }

  public static Finding error(Tag tag, String problem) {
    return new Finding(tag, Severity.ERROR, problem, Optional.empty(), List.of(), List.of());
  }

  public static Finding warning(Tag tag, String problem) {
    return new Finding(tag, Severity.WARNING, problem, Optional.empty(), List.of(), List.of());
  }

  public Finding at(String sql, Span span) {
    return new Finding(tag, severity, problem, Optional.of(new Excerpt(sql, span)), notes, help);
  }

  public Finding withNote(String note) {
    return new Finding(tag, severity, problem, excerpt, append(notes, note), help);
  }

  public Finding withHelp(String remedy) {
    return new Finding(tag, severity, problem, excerpt, notes, append(help, remedy));
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /**
   * The message that the user sees.
   *
   * @param subject what it is about, such as {@code Orders.open}
   */
  public String render(String subject) {
    var text = new StringBuilder("[%s] %s: %s".formatted(tag.label(), subject, problem));
    excerpt.ifPresent(place -> place.lines().forEach(line -> text.append("\n  ").append(line)));
    notes.forEach(note -> text.append("\n  note: ").append(note));
    help.forEach(remedy -> text.append("\n  help: ").append(remedy));
    return text.toString();
  }

  private static List<String> append(List<String> lines, String line) {
    return Stream.concat(lines.stream(), Stream.of(line)).toList();
  }
}
