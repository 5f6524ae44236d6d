#include "yaml/events.hpp"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <memory>
#include <new>
#include <optional>
#include <string>

#include "yaml/document.hpp"
#include "yaml/mend.hpp"
#include "yaml/slips.hpp"

namespace spotlit::yaml {
namespace {

std::string_view view_of(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

Mark mark_of(const yaml_mark_t& mark) {
  return {static_cast<std::uint32_t>(mark.line + 1), static_cast<std::uint32_t>(mark.column + 1)};
}

[[noreturn]] void refuse_text(const yaml_parser_t& parser, std::string_view text) {
  if (parser.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
  if (parser.error == YAML_READER_ERROR) {
    const std::string_view before = text.substr(0, parser.problem_offset);
    throw MarkedError({static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
                       static_cast<std::uint32_t>(before.size() - before.rfind('\n'))},
                      fmt::format("{}; the file must be text, saved as UTF-8", parser.problem));
  }
  refuse_known_slips(text, parser.context_mark.line, parser.problem_mark.line);
  std::string problem = parser.problem;
  if (parser.buffer.pointer < parser.buffer.last && *parser.buffer.pointer == '\t') {
    problem = "found a tab, but YAML indents with spaces";
  } else if (parser.context != nullptr) {
    problem += fmt::format(" ({} on line {})", parser.context, parser.context_mark.line + 1);
  }
  throw MarkedError(mark_of(parser.problem_mark), problem);
}

/// Nothing for the starts and ends of streams and documents.
std::optional<Event> translate(const yaml_event_t& raw) {
  const auto event = [&raw](Event::Type type, const yaml_char_t* anchor) {
    return Event{type, mark_of(raw.start_mark), raw.start_mark.index, view_of(anchor)};
  };
  switch (raw.type) {
    case YAML_SCALAR_EVENT: {
      const auto& given = raw.data.scalar;
      Event scalar = event(Event::scalar, given.anchor);
      scalar.text = {reinterpret_cast<const char*>(given.value), given.length};
      scalar.quoted = given.tag != nullptr ? view_of(given.tag) == YAML_STR_TAG
                                           : given.style != YAML_PLAIN_SCALAR_STYLE;
      return scalar;
    }
    case YAML_ALIAS_EVENT:
      return event(Event::alias, raw.data.alias.anchor);
    case YAML_SEQUENCE_START_EVENT:
      return event(Event::list, raw.data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
      return event(Event::map, raw.data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
      return event(Event::end, nullptr);
    default:
      return std::nullopt;
  }
}

}  // namespace

void for_each_event(std::string_view text, const std::function<void(Event&)>& take) {
  const std::optional<std::string> mended = mend(text);
  if (mended) text = *mended;
  if (text.empty()) return;

  yaml_parser_t parser;
  if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
  const std::unique_ptr<yaml_parser_t, void (*)(yaml_parser_t*)> owner(&parser, yaml_parser_delete);
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()),
                               text.size());
  for (;;) {
    yaml_event_t raw;
    if (yaml_parser_parse(&parser, &raw) == 0) refuse_text(parser, text);
    const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> release(&raw, yaml_event_delete);
    if (raw.type == YAML_STREAM_END_EVENT) return;
    if (auto event = translate(raw)) take(*event);
  }
}

}  // namespace spotlit::yaml
