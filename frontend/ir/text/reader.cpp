// Anything may be named before it is declared, so the text is read in three rounds: the names that
// its lines declare, the rest of the declarations, and the code.
#include "frontend/ir/text/reader.h"

#include "frontend/ir/flow_graph.h"
#include "frontend/ir/text/code_reader.h"
#include "frontend/ir/text/places.h"
#include "frontend/ir/text/spelling.h"
#include "frontend/ir/verifier.h"

namespace ingot::ir {
namespace {

constexpr int64_t kMostCount = int64_t{1} << 24;

std::vector<Line> linesOf(const Sources& sources, FileId file) {
  const std::string_view text = sources[file].text;
  std::vector<Line> lines;
  for (const uint32_t start : sources[file].lineStarts) {
    const Line line(text.substr(start, text.find('\n', start) - start), file, start);
    if (!line.isAtEnd())
      lines.push_back(line);
  }
  return lines;
}

class Reader {
public:
  Reader(Module& module, Sources& sources, FileId file)
      : module_(module), sources_(sources), file_(file), lines_(linesOf(sources, file)),
        meanings_(module), code_(module, meanings_) {}

  void run() {
    for (std::span<Line> rest = lines_; !rest.empty();)
      rest = rest.subspan(declare(rest));
    // A layout's kind must be known before a type names it.
    for (const auto& step : layoutSteps_)
      step();
    for (const auto& step : declarationSteps_)
      step();
    for (const auto& step : codeSteps_)
      step();
    code_.finish();
    places_.resolve(sources_);
    check();
  }

private:
  using Steps = std::vector<std::function<void()>>;

  /// Leaves the rest of a line for a later round.
  static void postpone(Steps& steps, Line& line, std::function<void()> readRest) {
    steps.emplace_back([&line, readRest = std::move(readRest)] {
      readRest();
      line.expectEnd();
    });
  }

  /// Gives how many lines it has taken.
  size_t declare(std::span<Line> lines) {
    Line& line = lines.front();
    if (line.accept("func"))
      return declareFunction(lines);
    if (line.accept("layout"))
      declareLayout(line);
    else if (line.accept("class"))
      declareClass(line);
    else if (line.accept("global"))
      declareGlobal(line);
    else if (line.startsWith('&'))
      declareAggregate(line);
    else if (line.startsWith('!'))
      declareSite(line);
    else if (line.accept("local"))
      declareLocal(line);
    else if (line.accept("program"))
      postpone(declarationSteps_, line, [&] { readProgram(line); });
    else
      readSetting(line);
    return 1;
  }

  // Functions.

  FunctionId addFunction(Line& line) {
    const Name name = meanings_.functions.name(line);
    const FunctionId id = module_.functions.add({.name = name.meaning});
    functionSpans_[id] = name.span;
    return meanings_.functions.declare(name, id);
  }

  size_t declareFunction(std::span<Line> lines) {
    const FunctionId id = addFunction(lines.front());
    module_.addBlock(id, "entry");
    const auto last = std::ranges::find_if(lines.subspan(1), [](const Line& line) {
      return line.startsWith('}') || line.nextWord() == "func";
    });
    if (last == lines.end() || !last->accept('}'))
      throw BadText{functionSpans_[id], "this function has no closing '}'"};
    readAttributes(*last, module_[id]);
    last->expectEnd();
    const std::span code(lines.begin(), last);
    codeSteps_.emplace_back([this, id, code] { code_.read(id, code); });
    return code.size() + 1;
  }

  void readAttributes(Line& line, Function& function) {
    line.attributes([&] {
      for (const auto [word, flag] : spelling::kFunctionFlags) {
        if (line.accept(word))
          return function.*flag = true;
      }
      if (line.accept(nameOf(Kind::Method)))
        function.kind = Kind::Method;
      else if (function.isRemoved() && line.accept("required"))
        function.arity.required = line.integer(0, kMostCount);
      else if (line.accept("optional"))
        function.arity.optional = line.integer(0, kMostCount);
      else if (line.accept("surplus"))
        function.arity.surplus = line.oneOf<Surplus>(spelling::kSurpluses);
      else if (line.accept("tail_group"))
        function.tailGroup = {static_cast<uint32_t>(line.integer(0, kMostCount))};
      else if (line.accept("prints"))
        function.printedForm = line.string();
      else if (line.accept("at"))
        places_.read(line, function.span);
      else
        return false;
      return true;
    });
  }

  void readProgram(Line& line) {
    if (line.isAtEnd())
      return;
    do
      module_.initializers.push_back(meanings_.functions.read(line));
    while (line.accept(','));
  }

  // Layouts and classes.

  void declareLayout(Line& line) {
    const Name name = line.name();
    LayoutId id = module_.pairLayout();
    if (spelling::namesTuple(name.spelling)) {
      const auto size = parseInteger(name.spelling.substr(spelling::kTuplePrefix.size()));
      if (size.value_or(kMostCount) > std::ssize(sources_[file_].text))
        throw BadText{name.span, "this tuple has more fields than are listed"};
      id = meanings_.layouts.declare(name, module_.tupleLayout(*size));
    } else if (meanings_.layouts.find(name) != id) {
      id = meanings_.layouts.declare(name, module_.layouts.add({.name = name.meaning}));
    }

    line.expect('(');
    Line fields = line;
    line.skipParenthesized();
    postpone(layoutSteps_, line, [this, &line, id] { readAttributes(line, module_[id]); });
    declarationSteps_.emplace_back(
        [this, fields, id]() mutable { readFields(fields, module_[id]); });
  }

  void readAttributes(Line& line, Layout& layout) {
    if (spelling::sharesItsFields(layout))
      return;
    line.attributes([&] {
      if (line.accept("closure")) {
        layout.function = meanings_.functions.read(line);
        layout.kind = module_[layout.function].kind;
      } else if (line.accept("of")) {
        layout.klass = meanings_.classes.read(line);
        layout.kind = Kind::Instance;
      } else if (line.accept(nameOf(Kind::Cell))) {
        layout.kind = Kind::Cell;
      } else if (line.accept("prints")) {
        layout.printedForm = line.string();
      } else {
        return false;
      }
      return true;
    });
  }

  /// Those of a pair or a tuple exist already, and the text only names them.
  void readFields(Line& line, Layout& layout) {
    const Span start = line.here();
    const bool areGiven = spelling::sharesItsFields(layout);
    size_t position = 0;
    line.list(')', [&] {
      const Name name = line.name();
      FieldId id = meanings_.fields.find(name);
      if (position == (areGiven ? layout.fields.size() : kMaxFields))
        throw BadText{name.span, "the layout has too many fields"};
      if (!areGiven) {
        if (!id)
          id = meanings_.fields.declare(name, module_.fields.add({.name = name.meaning}));
        layout.fields.push_back(id);
      } else if (id != layout.fields[position]) {
        id = meanings_.fields.declare(name, layout.fields[position]);
      }
      readField(line, module_[id], spelling::usualSlot(layout, position++));
    });
    if (position < layout.fields.size())
      throw BadText{start, "the layout has too few fields"};
  }

  void readField(Line& line, Field& field, uint32_t usualSlot) {
    const Span start = line.here();
    field.slot = usualSlot;
    meanings_.readAnnotation(line, field.type, field.representation);
    line.attributes([&] {
      if (line.accept("slot"))
        field.slot = line.integer(0, kMaxFields);
      else if (line.accept("shared"))
        field.isShared = true;
      else
        return false;
      return true;
    });
    if (field.representation != Representation::Tagged && !field.mayBeRaw())
      throw BadText{start, "this field can only be tagged"};
  }

  void declareClass(Line& line) {
    Line atName = line;
    const Name name = line.name();
    const ClassId id = meanings_.classes.declare(name, module_.classes.add({}));
    postpone(declarationSteps_, line, [this, &line, atName, id]() mutable {
      const Span span = atName.here();
      module_[id].layout = meanings_.layouts.read(atName);
      if (module_[module_[id].layout].klass != id)
        throw BadText{span, "the layout of this name is not of this class"};
      readClass(line, module_[id]);
      if (const ClassId superclass = module_[id].superclass; superclass && superclass >= id)
        throw BadText{span, "a class must be declared after the one that it extends"};
    });
  }

  void readClass(Line& line, Class& klass) {
    line.expect('(');
    line.list(')', [&] {
      const ValueId name = module_.symbol(line.string());
      klass.methods[name] = meanings_.functions.read(line);
    });
    klass.printedForm = klass.printedInstance = module_.string({});
    line.attributes([&] {
      if (line.accept("prints"))
        klass.printedForm = module_.string(line.string());
      else if (line.accept("instance_prints"))
        klass.printedInstance = module_.string(line.string());
      else if (line.accept("extends"))
        klass.superclass = meanings_.classes.read(line);
      else if (line.accept("initializer"))
        klass.initializer = meanings_.functions.read(line);
      else if (line.accept("constructor"))
        klass.constructor = meanings_.functions.read(line);
      else if (line.accept("field_hint"))
        klass.fieldHint = line.integer(0, kMostCount);
      else if (line.accept("confined"))
        klass.escapes = false;
      else
        return false;
      return true;
    });
  }

  // Data.

  void declareGlobal(Line& line) {
    const Name name = meanings_.globals.name(line);
    const GlobalId id = module_.globals.add({.name = name.meaning});
    Global& global = module_[meanings_.globals.declare(name, id)];
    postpone(declarationSteps_, line, [this, &line, &global] {
      meanings_.readAnnotation(line, global.type, global.representation);
      line.attributes([&] {
        if (line.accept("set_before_use"))
          global.isSetBeforeUse = true;
        else if (line.accept("sharing"))
          global.sharing = line.oneOf<Sharing>(spelling::kSharings);
        else
          return false;
        return true;
      });
    });
  }

  void declareAggregate(Line& line) {
    const Name name = meanings_.aggregates.name(line);
    line.expect('=');
    const std::optional<Kind> kind = nextKind(line);
    if (kind != Kind::Pair && kind != Kind::Vector)
      line.rejectFor("'pair' or 'vector'");
    line.word();
    const ValueId id = meanings_.aggregates.declare(name, module_.addConstant({.kind = *kind}));
    Constant& constant = module_.constants[module_[id].constant()];
    postpone(declarationSteps_, line, [this, &line, &constant, span = name.span] {
      line.expect('(');
      line.list(')', [&] { constant.elements.push_back(meanings_.readConstant(line)); });
      if (constant.kind == Kind::Pair && constant.elements.size() != 2)
        throw BadText{span, "a pair has two elements"};
    });
  }

  // What errors and debuggers show.

  void declareSite(Line& line) {
    const Name name = meanings_.sites.name(line);
    Site& site = module_.sites[meanings_.sites.declare(name, module_.sites.add({}))];
    siteSpans_.push_back(name.span);
    postpone(declarationSteps_, line, [this, &line, &site] {
      line.expect('=');
      site.function = meanings_.functions.read(line);
      line.attributes([&] {
        if (line.accept("at"))
          places_.read(line, site.span);
        else if (line.accept("inlined"))
          site.inlinedAt = meanings_.sites.read(line);
        else if (line.accept("within"))
          site.scope = meanings_.locals.read(line);
        else
          return false;
        return true;
      });
    });
  }

  void declareLocal(Line& line) {
    const Name name = line.name();
    const LocalId id = meanings_.locals.declare(name, module_.locals.add({.name = name.meaning}));
    localSpans_.push_back(name.span);
    postpone(declarationSteps_, line, [this, &line, id] {
      line.attributes([&] {
        const bool isKnown = line.accept("within");
        if (isKnown)
          module_.locals[id].outer = meanings_.locals.read(line);
        return isKnown;
      });
    });
  }

  void readSetting(Line& line) {
    if (line.accept("removed"))
      readAttributes(line, module_[addFunction(line)]);
    else if (line.accept("stage"))
      module_.stage = line.oneOf<Stage>(spelling::kStages);
    else if (line.accept("language"))
      module_.language = line.string();
    else if (line.accept("for_debugger"))
      module_.isForDebugger = true;
    else if (line.accept("message"))
      readMessage(line);
    else
      line.rejectFor("a function or a declaration");
    line.expectEnd();
  }

  void readMessage(Line& line) {
    for (const auto [word, message] : spelling::kMessages) {
      if (line.accept(word)) {
        module_.messages.*message = line.string();
        return;
      }
    }
    line.rejectFor("the name of a message");
  }

  // The whole.

  /// `spans` has one for each ID, and `next` leads from one ID to another or to none.
  template <typename Key>
  static void requireNoCycle(const std::vector<Span>& spans, auto next) {
    SideTable<Key, Key> reachedFrom;
    for (Key first = {0}; first.index < spans.size(); ++first.index) {
      Key id = first;
      for (; id && !reachedFrom[id]; id = next(id))
        reachedFrom[id] = first;
      if (id && reachedFrom[id] == first)
        throw BadText{spans[id.index], "this declaration leads back to itself"};
    }
  }

  void check() {
    requireNoCycle<SiteId>(siteSpans_, [&](SiteId id) { return module_.sites[id].inlinedAt; });
    requireNoCycle<LocalId>(localSpans_, [&](LocalId id) { return module_.locals[id].outer; });

    // The text does not give the representations of constants: they have those that are needed.
    const Stage stage = module_.stage;
    if (stage == Stage::Unboxed) {
      module_.stage = Stage::Flat;
      requireValid();
      module_.stage = stage;
      representConstants();
    }
    requireValid();
  }

  void requireValid() const {
    if (const std::optional<Fault> fault = findFault(module_))
      throw BadText{fault->value ? code_.spanOf(fault->value) : functionSpans_[fault->function],
                    fault->rule};
  }

  void representConstants() {
    for (const FunctionId function : module_.liveFunctions()) {
      for (const BlockId block : reversePostorder(module_, function)) {
        for (const ValueId user : module_[block].instructions)
          representConstantsOf(module_[user]);
      }
    }
  }

  void representConstantsOf(Instruction& user) {
    for (size_t index = 0; index < user.operands.size(); ++index) {
      ValueId& operand = user.operands[index];
      const Representation needed = module_.neededRepresentation(user, index);
      if (module_.asConstant(operand) && needed != Representation::Tagged &&
          needed != Representation::Either && module_[operand].type.is(kindsHeldAs(needed)))
        operand = module_.represent(operand, needed);
    }
  }

  Module& module_;
  Sources& sources_;
  FileId file_;
  std::vector<Line> lines_;
  Meanings meanings_;
  CodeReader code_;
  Places places_;
  Steps layoutSteps_;
  Steps declarationSteps_;
  Steps codeSteps_;
  SideTable<FunctionId, Span> functionSpans_;
  std::vector<Span> siteSpans_;
  std::vector<Span> localSpans_;
};

void readText(FileId file, FrontendContext& context, Module& module) {
  module.language.clear();
  module.isForDebugger = false;
  try {
    Reader(module, context.sources, file).run();
  } catch (const BadText& error) {
    context.diagnostics.error(error.span, error.message);
  }
}

} // namespace

const Language kText = {.name = "ir", .extensions = {".ir"}, .lower = readText};

} // namespace ingot::ir
