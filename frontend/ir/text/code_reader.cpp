#include "frontend/ir/text/code_reader.h"

#include "frontend/ir/primitive.h"
#include "frontend/ir/text/spelling.h"

namespace ingot::ir {

void CodeReader::read(FunctionId id, std::span<Line> lines) {
  function_ = id;
  plainSite_ = module_.sites.add({.function = id});
  Function& function = module_[id];
  Line& head = lines.front();
  const Span start = head.here();
  head.expect('(');
  readParameters(head, function.entry());
  meanings_.readAnnotation(head, function.resultType, function.resultRepresentation);
  head.expect('{');
  head.expectEnd();

  function.arity.required = 0;
  const size_t others = function.arity.parameterCount() + (function.takesClosure ? 1 : 0);
  if (module_.parametersOf(id).size() < others)
    throw BadText{start, "the function's attributes call for more parameters"};
  function.arity.required = module_.parametersOf(id).size() - others;

  BlockId block = function.entry();
  for (Line& line : lines.subspan(1)) {
    if (line.startsWith('^'))
      block = startBlock(line);
    else
      readInstruction(line, block);
    line.expectEnd();
  }
  if (!awaitedBlocks_.empty())
    throw BadText{awaitedBlocks_.begin()->second, "this block is not defined"};
}

void CodeReader::finish() {
  for (const ValueId value : module_.values.ids()) {
    if (!module_.asConstant(value) && !module_[value].block)
      throw BadText{spans_[value], "this value is not defined"};
  }
}

ValueId CodeReader::valueNamed(const Name& name, FunctionId owner) {
  Dictionary<ValueId>& values = scopes_[owner].values;
  if (const ValueId value = values.find(name))
    return value;
  const ValueId value =
      module_.values.add({.op = Op::Parameter, .name = module_.nameOf(name.meaning)});
  spans_[value] = name.span;
  return values.declare(name, value);
}

ValueId CodeReader::defineValue(Line& line, BlockId block) {
  const Name name = scopes_[function_].values.name(line);
  const ValueId id = valueNamed(name, function_);
  Instruction& value = module_[id];
  if (value.block)
    throw BadText{name.span, "this value is defined twice"};
  value.block = block;
  spans_[id] = name.span;
  meanings_.readAnnotation(line, value.type, value.representation);
  return id;
}

BlockId CodeReader::readBlockName(Line& line) {
  Dictionary<BlockId>& blocks = scopes_[function_].blocks;
  const Name name = blocks.name(line);
  if (const BlockId block = blocks.find(name))
    return block;
  const BlockId block =
      module_.blocks.add({.function = function_, .name = module_.nameOf(name.meaning)});
  awaitedBlocks_[block] = name.span;
  return blocks.declare(name, block);
}

BlockId CodeReader::startBlock(Line& line) {
  const Span span = line.here();
  const BlockId block = readBlockName(line);
  if (awaitedBlocks_.erase(block) == 0)
    throw BadText{span, "this block is defined twice"};
  module_[function_].blocks.push_back(block);
  if (line.accept('('))
    readParameters(line, block);
  line.expect(':');
  return block;
}

void CodeReader::readParameters(Line& line, BlockId block) {
  line.list(')', [&] { module_[block].parameters.push_back(defineValue(line, block)); });
}

ValueId CodeReader::readOperand(Line& line) {
  if (!line.accept('%'))
    return meanings_.readConstant(line);
  const Name name = line.name();
  return valueNamed(name, line.startsWith('@') ? meanings_.functions.read(line) : function_);
}

void CodeReader::readOperandsInParentheses(Line& line, Instruction& user) {
  line.expect('(');
  line.list(')', [&] { user.operands.push_back(readOperand(line)); });
}

void CodeReader::readInstruction(Line& line, BlockId block) {
  const Span start = line.here();
  const bool isNamed = line.startsWith('%');
  const ValueId id = isNamed ? defineValue(line, block) : module_.values.add({.block = block});
  if (isNamed)
    line.expect('=');
  spans_[id] = start;

  Instruction& instruction = module_[id];
  readOperation(line, instruction);
  readImmediate(line, instruction);
  readOperands(line, instruction);
  instruction.site = line.startsWith('!') ? meanings_.sites.read(line) : plainSite_;

  if (isNamed && !instruction.hasResult())
    throw BadText{start, "this instruction has no result to name"};
  if (instruction.isTerminator())
    instruction.type = {};
  else if (!instruction.hasResult() && instruction.op == Op::Primitive)
    instruction.type = infoOf(instruction.primitive()).result.type;
  else if (!instruction.hasResult())
    instruction.type = Kind::Unspecified;
  module_[block].instructions.push_back(id);
}

void CodeReader::readOperation(Line& line, Instruction& instruction) {
  for (const Frame frame : {Frame::Replaced, Frame::Either}) {
    if (line.accept(spelling::wordFor(frame, spelling::kFrames)))
      instruction.frame = frame;
  }

  const std::string_view word = line.nextWord();
  if (const std::optional<Primitive> primitive = findPrimitive(word)) {
    instruction.op = Op::Primitive;
    instruction.immediate = static_cast<uint32_t>(*primitive);
  } else {
    const auto* spelled = std::ranges::find(spelling::kOperations, word);
    instruction.op = static_cast<Op>(spelled - spelling::kOperations.begin());
    if (spelled == spelling::kOperations.end() || instruction.op == Op::Constant ||
        instruction.op == Op::Parameter || instruction.op == Op::Primitive)
      line.rejectFor("an operation or a primitive");
  }
  if (instruction.frame != Frame::Kept && !instruction.isCall())
    line.rejectFor("a call");
  line.word();
}

void CodeReader::readImmediate(Line& line, Instruction& instruction) {
  uint32_t& immediate = instruction.immediate;
  switch (instruction.op) {
  case Op::Make:
    immediate = meanings_.layouts.read(line).index;
    break;
  case Op::Load:
  case Op::Store:
    line.expect('.');
    immediate = meanings_.fields.read(line).index;
    break;
  case Op::GetGlobal:
  case Op::SetGlobal:
    immediate = meanings_.globals.read(line).index;
    break;
  case Op::Is:
  case Op::Check:
  case Op::Narrow:
  case Op::Exclude:
    line.expect('[');
    immediate = module_.tests.add(meanings_.readType(line)).index;
    line.expect(']');
    break;
  case Op::Declare:
    immediate = meanings_.locals.read(line).index;
    line.expect(',');
    break;
  case Op::Closure:
  case Op::CallKnown:
  case Op::CallDirect:
    immediate = meanings_.functions.read(line).index;
    break;
  default:
    break;
  }
}

void CodeReader::readOperands(Line& line, Instruction& instruction) {
  ValueList& operands = instruction.operands;
  switch (instruction.op) {
  case Op::Call:
    operands.push_back(readOperand(line));
    return readOperandsInParentheses(line, instruction);
  case Op::CallKnown:
    if (line.accept('[')) {
      operands.push_back(readOperand(line));
      line.expect(']');
    } else {
      operands.push_back(module_.staticClosure(instruction.function()));
    }
    return readOperandsInParentheses(line, instruction);
  case Op::CallDirect:
  case Op::Make:
    return readOperandsInParentheses(line, instruction);
  case Op::Jump:
    instruction.targets[0] = readBlockName(line);
    if (line.startsWith('('))
      readOperandsInParentheses(line, instruction);
    return;
  case Op::Branch:
    operands.push_back(readOperand(line));
    for (BlockId& target : instruction.targets) {
      line.expect(',');
      target = readBlockName(line);
    }
    return;
  default:
    if (line.isAtEnd() || line.startsWith('!'))
      return;
    do
      operands.push_back(readOperand(line));
    while (line.accept(','));
  }
}

} // namespace ingot::ir
