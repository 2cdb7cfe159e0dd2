// A frame is known by what the trail was when it was opened. Two open frames can agree in that, but
// the older has then bound nothing, so no owner is mistaken for the newer. The global frame is
// `#t`, and the owner of an unbound name `#f`.
#include "frontend/jellyfish/variables.h"

#include "frontend/jellyfish/evaluation.h"
#include "frontend/jellyfish/library.h"

#include <set>

namespace ingot::jellyfish {
namespace {

constexpr std::string_view kFrame = "%frame";
constexpr std::string_view kTrail = "%trail";
constexpr size_t kNameColumns = 8;

/// The items of an entry of the trail. The first is a function of the next two.
enum Entry : uint8_t { Restorer, HiddenValue, HiddenOwner, Older };

std::string ownerOf(std::string_view name) {
  return "%owner." + std::string(name);
}

void assign(Code& code, std::string_view name, ValueId value, ValueId owner) {
  code.set(name, value);
  code.set(ownerOf(name), owner);
}

ValueId restorerOf(Code& user, std::string_view name) {
  return user.helper("%restore." + std::string(name), 2, [&](Code& code) {
    assign(code, name, code.parameter(0), code.parameter(1));
    code.ret(code.undef());
  });
}

ValueId binderOf(Code& user, std::string_view name) {
  return user.helper("%bind." + std::string(name), 1, [&](Code& code) {
    const ValueId frame = code.get(kFrame);
    const ValueId owner = code.get(ownerOf(name));
    code.when(code.negate(code.same(owner, frame)), [&] {
      code.when(code.negate(code.is(frame, Kind::True)), [&] {
        code.set(kTrail,
                 code.makeTuple({restorerOf(code, name), code.get(name), owner, code.get(kTrail)}));
      });
    });
    assign(code, name, code.parameter(0), frame);
    code.ret(code.undef());
  });
}

} // namespace

ValueId readVariable(Code& code, std::string_view name) {
  if (code.unit.facts[name].isBound)
    return code.name(code.get(name), name);
  const std::optional<Builtin> builtin = findBuiltin(name);
  return builtin ? originalValueOf(code, *builtin) : code.undef();
}

ValueId bindVariable(Code& code, std::string_view name, ValueId value) {
  return code.call(binderOf(code, name), {&value, 1});
}

void bindGlobalVariable(Code& code, std::string_view name, ValueId value) {
  assign(code, name, value, code.boolean(true));
}

void initializeVariable(Code& code, std::string_view name) {
  if (const std::optional<Builtin> builtin = findBuiltin(name))
    bindGlobalVariable(code, name, originalValueOf(code, *builtin));
  else
    assign(code, name, code.undef(), code.boolean(false));
}

void initializeFrames(Code& code) {
  code.set(kFrame, code.boolean(true));
  code.set(kTrail, code.nil());
}

void closeAllFrames(Code& code) {
  code.set(kFrame, code.nil());
  callRoutine(code, Routine::CloseFrame, {code.boolean(true)});
}

void shareVariable(Unit& unit, std::string_view name) {
  for (const ir::GlobalId global : {unit.global(name), unit.global(ownerOf(name))})
    unit.module[global].sharing = ir::Sharing::ReadAndWrite;
}

void shareFrames(Unit& unit) {
  for (const ir::GlobalId global : {unit.global(kFrame), unit.global(kTrail)})
    unit.module[global].sharing = ir::Sharing::ReadAndWrite;
}

void listBindings(Code& code) {
  const Facts& facts = code.unit.facts;
  std::set<std::string_view> names;
  for (const Builtin builtin : kAllBuiltins)
    names.insert(nameOf(builtin));
  for (const auto& [name, known] : facts.names()) {
    if (known.isBound)
      names.insert(name);
  }

  code.print("**symbol table scope 0**\n");
  for (const std::string_view name : names) {
    std::string label(name);
    label.resize(std::max(label.size(), kNameColumns), ' ');
    const auto printRow = [&] {
      callRoutine(code, Routine::PrintTyped,
                  {code.string(label + " = "), readVariable(code, name)});
    };
    if (findBuiltin(name))
      printRow();
    else
      code.when(code.isTrue(code.get(ownerOf(name))), printRow);
  }
}

void defineOpenFrame(Code& code) {
  const ValueId outer = code.get(kFrame);
  code.set(kFrame, code.get(kTrail));
  code.ret(outer);
}

void defineCloseFrame(Code& code) {
  const Code::Loop loop(code, {});
  const ValueId entry = code.get(kTrail);
  code.when(code.negate(code.same(entry, code.get(kFrame))), [&] {
    code.call(code.item(entry, Restorer, Kind::Function),
              Values{code.item(entry, HiddenValue), code.item(entry, HiddenOwner)});
    code.set(kTrail, code.item(entry, Older));
    loop.repeat({});
  });
  code.set(kFrame, code.parameter(0));
  code.ret(code.undef());
}

void defineListBindings(Code& code) {
  // At the REPL, only the session knows all the names so far.
  if (code.unit.isInteractive)
    code.call(prepare(code, code.string(""), Request::Listing), {});
  else if (code.unit.facts.listsBindings())
    listBindings(code);
  code.ret(code.undef());
}

} // namespace ingot::jellyfish
