// The typed IR: a whole program as functions of basic blocks, in SSA form with block parameters.
//
// Values are numbered across the module, and a function may use any value that dominates the one
// `closure` instruction that creates it. So nesting needs no environment until closure conversion:
//
//   func @adder(%n) {                 func @add(%x) {
//     %add = closure @add               %sum = float_add %x, %n
//     return %add                       return %sum
//   }                                 }
//
// A run of adjacent `closure` instructions is one recursive binding: each function sees them all.
// An assigned variable is a cell, multiple values are a tuple, and a continuation is a procedure
// from the Capturer primitive, so none of the three needs an operation of its own.
#pragma once

#include "frontend/ir/type.h"
#include "frontend/support/id.h"
#include "frontend/support/small_vector.h"
#include "frontend/support/source.h"

#include <array>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace ingot::ir {

/// Its values are in primitive.h, so that a new row recompiles only the files that name one.
enum class Primitive : uint16_t;

struct Instruction;
struct Block;
struct Function;
struct Constant;
struct Global;
struct Field;
struct Layout;
struct Class;
struct Site;
struct Local;

using ValueId = Id<Instruction>;
using BlockId = Id<Block>;
using FunctionId = Id<Function>;
using ConstantId = Id<Constant>;
using GlobalId = Id<Global>;
using FieldId = Id<Field>;
using LayoutId = Id<Layout>;
using ClassId = Id<Class>;
using SiteId = Id<Site>;
using LocalId = Id<Local>;
using TestId = Id<Type>;

/// Nearly all instructions, and most blocks, need no more room than this has in place.
using ValueList = SmallVector<ValueId, 5>;

/// What a value or a block is called, for people to read. Its module owns the text.
class DebugName {
public:
  DebugName() = default;

  bool empty() const { return text_ == nullptr; }
  std::string_view text() const { return text_ ? *text_ : std::string_view(); }
  operator std::string_view() const { return text(); }

private:
  friend class Module;
  explicit DebugName(const std::string& text) : text_(&text) {}

  const std::string* text_ = nullptr;
};

enum class Op : uint8_t {
#define OPERATION(id, name) id,
#include "frontend/ir/operations.def"
};

/// What becomes of the caller's frame. A call that does not keep it is followed by its `return`.
enum class Frame : uint8_t {
  Kept,     ///< It stays, so that recursion overflows and a backtrace is whole.
  Replaced, ///< A proper tail call.
  Either,   ///< A tail call that cannot recur, so either is correct.
};

/// A variable of the source, as a debugger shows it. Its value is the operand of its `declare`, or
/// the contents if that is a cell.
struct Local {
  std::string name;
  /// The one that was declared last before it, among those of its function that are in scope.
  LocalId outer;
};

/// One frame of a backtrace: a place in a source function, and the call that was inlined, if any.
struct Site {
  Span span;
  FunctionId function;
  SiteId inlinedAt;
  /// The innermost of the variables that are in scope.
  LocalId scope;
};

/// An operation, and the value that it defines.
struct Instruction {
  Op op = Op::Unreachable;
  Representation representation = Representation::Tagged;
  Frame frame = Frame::Kept;
  /// An ID or a primitive, as operations.def says. Read it through the accessors below.
  uint32_t immediate = 0;
  ValueList operands;
  /// Of a jump; or of a branch, for true and for false.
  std::array<BlockId, 2> targets;
  Type type = Type::any();
  BlockId block;
  SiteId site;
  /// The source's name for the value, if it has one.
  DebugName name;

  ConstantId constant() const { return {immediate}; }
  FunctionId function() const { return {immediate}; }
  GlobalId global() const { return {immediate}; }
  FieldId field() const { return {immediate}; }
  LayoutId layout() const { return {immediate}; }
  TestId test() const { return {immediate}; }
  LocalId local() const { return {immediate}; }
  Primitive primitive() const { return static_cast<Primitive>(immediate); }

  bool is(Primitive which) const { return op == Op::Primitive && primitive() == which; }
  /// Makes this a call of the primitive, with the operands that it has.
  void become(Primitive which) {
    op = Op::Primitive;
    immediate = static_cast<uint32_t>(which);
  }
  bool isCall() const { return op == Op::Call || op == Op::CallKnown || op == Op::CallDirect; }
  bool isTailCall() const { return isCall() && frame != Frame::Kept; }
  bool isTerminator() const { return op >= Op::Jump; }
  /// Whether this is its first operand under another name.
  bool isAlias() const { return op == Op::Check || op == Op::Narrow || op == Op::Exclude; }
  /// Whether it must run even if its value is not used.
  bool acts() const;
  /// If not, its value is unspecified.
  bool hasResult() const;
  std::span<const BlockId> successors() const {
    if (op == Op::Branch)
      return targets;
    return {targets.data(), op == Op::Jump ? 1U : 0U};
  }
};

struct Block {
  FunctionId function;
  DebugName name;
  ValueList parameters;
  /// The last is the only terminator.
  ValueList instructions;
};

/// What a function does with arguments beyond its required and optional parameters.
enum class Surplus : uint8_t {
  Fails,
  Dropped,
  Listed, ///< One more parameter receives them as a chain of pairs.
};

/// How a call's arguments become parameters. A method's receiver counts as one.
struct Arity {
  uint32_t required = 0;
  /// These are absent when the call has no argument for them.
  uint32_t optional = 0;
  Surplus surplus = Surplus::Fails;

  uint32_t fixed() const { return required + optional; }
  uint32_t parameterCount() const { return fixed() + (surplus == Surplus::Listed ? 1 : 0); }
  bool accepts(size_t count) const {
    return count >= required && (count <= fixed() || surplus != Surplus::Fails);
  }
};

/// Functions that can reach each other by tail calls, and so must share a machine prototype.
using TailGroupId = Id<struct TailGroup>;
/// The group of every tail call to an unknown callee. It has the prototype of a closure's code.
inline constexpr TailGroupId kUniversalTailGroup = {0};

struct Function {
  /// For backtraces and symbols.
  std::string name;
  /// What printing one of its closures shows.
  std::string printedForm;
  Span span;
  /// Function or Method.
  Kind kind = Kind::Function;
  Arity arity;
  /// Part of the language rather than of the user's program: backtraces leave it out, so that an
  /// error within it is reported at the user's call.
  bool isLibrary = false;
  /// Whether each run of its `closure` instruction must give a distinct object.
  bool hasIdentity = false;
  /// A thin wrapper around primitives, most of which folds away at a call.
  bool prefersInlining = false;
  /// Calls of it are expected to be rare.
  bool isCold = false;
  /// Whether `simplify` has found nothing more to do in it, and no pass has changed it since.
  bool isSimplified = false;

  /// The first is the entry, which has no predecessor. None are left once the function is removed.
  std::vector<BlockId> blocks;
  Type resultType = Type::any();
  Representation resultRepresentation = Representation::Tagged;

  /// Set by closure conversion: the closure itself is an extra, first parameter.
  bool takesClosure = false;
  TailGroupId tailGroup;

  bool isRemoved() const { return blocks.empty(); }
  BlockId entry() const { return blocks.front(); }
};

/// A value that exists before the program starts.
struct Constant {
  /// A singleton, Char, Fixnum, Bignum, Float, String, Text, Symbol, Bytevector, Pair, Vector,
  /// Class, or a Function or Method that uses no value of another function. Internal marks a live
  /// value.
  Kind kind = Kind::Absent;
  /// An integer's low bits, a code point, a float's bits, or the index of a function or a class.
  int64_t scalar = 0;
  /// Of a string, symbol or bytevector; of a text, in UTF-8; of a bignum, its sign and its
  /// hexadecimal digits.
  std::string bytes;
  /// Constants in a pair or a vector. They may be shared and cyclic.
  std::vector<ValueId> elements;

  Int128 asInteger() const;
  double asFloat() const { return std::bit_cast<double>(scalar); }
  FunctionId function() const { return {static_cast<uint32_t>(scalar)}; }
  ClassId klass() const { return {static_cast<uint32_t>(scalar)}; }
};

/// What code that is made at run time can do with a global of the program: see session.h.
enum class Sharing : uint8_t { None, Read, ReadAndWrite };

struct Global {
  std::string name;
  Sharing sharing = Sharing::None;
  Type type = Type::any();
  Representation representation = Representation::Tagged;
  /// Whether every read is known to follow a write.
  bool isSetBeforeUse = false;
};

/// A slot that has the same position and representation in each layout that lists it.
struct Field {
  std::string name;
  /// In words from the start of the object's payload.
  uint32_t slot = 0;
  /// The runtime reads and writes it too, so it is tagged and can hold anything.
  bool isShared = false;
  Type type = Type::any();
  Representation representation = Representation::Tagged;

  bool mayBeRaw() const { return !isShared && slot < kMaxRawSlots; }
};

/// The fields of a pair, cell, tuple, record, instance or converted closure.
struct Layout {
  Kind kind = Kind::Record;
  /// For IR text.
  std::string name;
  /// What printing such an object shows.
  std::string printedForm;
  std::vector<FieldId> fields;
  /// Of a closure: the function whose code takes slot 0, before the fields.
  FunctionId function;
  /// Of an instance.
  ClassId klass;
};

/// A class that is made exactly once, from constants, and so is a constant itself.
struct Class {
  /// Constant strings: how the class prints, and how its instances do.
  ValueId printedForm;
  ValueId printedInstance;
  ClassId superclass;
  /// Own and inherited, by constant symbol.
  std::map<ValueId, FunctionId> methods;
  FunctionId initializer;
  /// A guess at the number of fields, inherited ones included.
  uint32_t fieldHint = 0;
  /// The origin of its instances. It lists their fields once the class is sealed.
  LayoutId layout;
  /// Whether code that type inference cannot see may reach the class or an instance.
  bool escapes = true;
  /// Set when the class is sealed: makes an instance with the fixed layout, and initialises it.
  FunctionId constructor;
};

/// The language's words for errors that no instruction carries.
struct Messages {
  /// May hold `{function}`, `{expected}` and `{given}`.
  std::string wrongArgumentCount;
  std::string stackOverflow;
  std::string outOfMemory;
};

/// How far the passes have taken a module.
enum class Stage : uint8_t {
  Nested,  ///< A function may use the values of those around it.
  Flat,    ///< Closures are objects, and known calls are direct.
  Unboxed, ///< Every operand also has the representation that its user needs.
};

class Module {
public:
  Module();
  Module(Module&&) = default;
  Module& operator=(Module&&) = default;

  Table<Instruction> values;
  Table<Block> blocks;
  Table<Function> functions;
  Table<Constant> constants;
  Table<Global> globals;
  Table<Field> fields;
  Table<Layout> layouts;
  Table<Class> classes;
  Table<Site> sites;
  Table<Type> tests;
  Table<Local> locals;

  /// The program: functions without parameters, run in order. A frontend makes one for each
  /// top-level statement, which tells the optimiser what runs once and in what order.
  std::vector<FunctionId> initializers;
  Messages messages;
  /// Set before lowering: variables are declared, and stay even if the program never reads them.
  bool isForDebugger = false;
  /// Set before lowering: the language of any code that the program evaluates, as `--lang` has it.
  std::string language;
  Stage stage = Stage::Nested;

  Instruction& operator[](ValueId id) { return values[id]; }
  Block& operator[](BlockId id) { return blocks[id]; }
  Function& operator[](FunctionId id) { return functions[id]; }
  Global& operator[](GlobalId id) { return globals[id]; }
  Field& operator[](FieldId id) { return fields[id]; }
  Layout& operator[](LayoutId id) { return layouts[id]; }
  Class& operator[](ClassId id) { return classes[id]; }
  const Instruction& operator[](ValueId id) const { return values[id]; }
  const Block& operator[](BlockId id) const { return blocks[id]; }
  const Function& operator[](FunctionId id) const { return functions[id]; }
  const Global& operator[](GlobalId id) const { return globals[id]; }
  const Field& operator[](FieldId id) const { return fields[id]; }
  const Layout& operator[](LayoutId id) const { return layouts[id]; }
  const Class& operator[](ClassId id) const { return classes[id]; }
  const Site& operator[](SiteId id) const { return sites[id]; }
  const Type& operator[](TestId id) const { return tests[id]; }
  const Local& operator[](LocalId id) const { return locals[id]; }

  /// Adds a function, and its entry block with the parameters that its arity calls for.
  FunctionId addFunction(Function function);
  BlockId addBlock(FunctionId function, DebugName name = {});
  BlockId addBlock(FunctionId function, std::string_view name) {
    return addBlock(function, nameOf(name));
  }
  ValueId addParameter(BlockId block, DebugName name = {});
  ValueId addParameter(BlockId block, std::string_view name) {
    return addParameter(block, nameOf(name));
  }
  DebugName nameOf(std::string_view text);
  /// Adds a layout with a new field for each name.
  LayoutId addLayout(Kind kind, std::string name, std::string printedForm,
                     std::span<const std::string> fieldNames);
  /// With a layout of its own, each variable gets its own type and representation.
  LayoutId addCellLayout(std::string_view variable);

  LayoutId pairLayout() const { return pairLayout_; }
  FieldId carField() const { return layouts[pairLayout_].fields[0]; }
  FieldId cdrField() const { return layouts[pairLayout_].fields[1]; }
  LayoutId tupleLayout(uint32_t size);

  // Equal constants from these are one value.
  ValueId singleton(Kind kind);
  ValueId absent() { return singleton(Kind::Absent); }
  ValueId boolean(bool truth) { return singleton(truth ? Kind::True : Kind::False); }
  ValueId fixnum(int64_t number);
  /// A fixnum or a bignum. Its magnitude must be below 2^127.
  ValueId integer(Int128 number);
  ValueId floating(double number);
  ValueId character(char32_t codePoint);
  ValueId string(std::string bytes);
  ValueId symbol(std::string name);
  ValueId staticClosure(FunctionId function);
  ValueId staticClass(ClassId klass);
  /// The same boolean, integer or float constant, held in another representation.
  ValueId represent(ValueId constant, Representation representation);

  /// A text, bytevector, pair or vector that is distinct from every other. Its elements can be
  /// filled in later, through `constants`.
  ValueId addConstant(Constant constant);
  /// For a session only: the very value, of any kind, that a datum of its piece was made from.
  ValueId liveValue(uint32_t datumIndex);

  /// Takes a new table of values, in which the constants are in the same order as they were.
  /// `numbers` says where each has gone.
  void replaceValues(Table<Instruction> renumbered, const SideTable<ValueId, ValueId>& numbers);

  /// Null if the value is not a constant.
  const Constant* asConstant(ValueId value) const {
    const Instruction& instruction = values[value];
    return instruction.op == Op::Constant ? &constants[instruction.constant()] : nullptr;
  }
  /// The type of the objects that `make` gives for this layout, for use as a test.
  Type typeOf(LayoutId layout) const;
  Type typeOf(FunctionId function) const;

  /// The functions that have not been removed.
  std::vector<FunctionId> liveFunctions() const;
  const ValueList& parametersOf(FunctionId function) const {
    return blocks[functions[function].entry()].parameters;
  }
  ValueId terminatorOf(BlockId block) const { return blocks[block].instructions.back(); }
  std::span<const BlockId> successorsOf(BlockId block) const {
    return values[terminatorOf(block)].successors();
  }
  /// None for a constant.
  FunctionId ownerOf(ValueId value) const {
    const BlockId block = values[value].block;
    return block ? blocks[block].function : FunctionId();
  }
  /// The representation in which an instruction needs one of its operands.
  Representation neededRepresentation(const Instruction& user, size_t operand) const;
  /// That of its result. A parameter and an `unbox` choose their own.
  Representation givenRepresentation(const Instruction& instruction) const;

private:
  using ConstantKey = std::tuple<Kind, Representation, int64_t, std::string>;
  struct ConstantHash {
    size_t operator()(const ConstantKey& key) const;
  };

  struct TextHash : std::hash<std::string_view> {
    using is_transparent = void; // NOLINT(readability-identifier-naming)
  };

  ValueId intern(Constant constant, Representation representation = Representation::Tagged);

  std::unordered_map<ConstantKey, ValueId, ConstantHash> interned_;
  std::array<ValueId, kAllKinds.size()> singletons_;
  std::unordered_set<std::string, TextHash, std::equal_to<>> names_;
  std::map<uint32_t, LayoutId> tupleLayouts_;
  LayoutId pairLayout_;
};

} // namespace ingot::ir
