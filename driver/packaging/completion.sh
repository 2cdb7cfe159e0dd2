# shellcheck shell=bash
# Completion for ingot. Commands, options and languages come from its own help.

# Prints the first column of one section of `ingot --help`.
_ingot_section() {
  "$1" --help | sed -n "/^$2:/,/^\$/s/^  \([a-z]*\).*/\1/p"
}

_ingot() {
  local ingot=$1 word=$2 previous=$3 words
  # bash makes three words of --option=value.
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word != = ]] || word=

  case $COMP_CWORD:$previous in
    1:*) words="$(_ingot_section "$ingot" Commands) --help --version" ;;
    *:--lang) words=$(_ingot_section "$ingot" Languages) ;;
    *:--emit) words="exe lib obj asm llvm ir" ;;
    *:--target) words="x86_64 aarch64" ;;
    *:--cpu) words="generic native" ;;
    *:--diagnostics) words="text json" ;;
    *)
      # With no words, bash completes the names of files.
      [[ $word == -* ]] || return 0
      words=$("$ingot" "${COMP_WORDS[1]}" --help 2>/dev/null |
        grep -oP '^  (-\w \[ )?\K--[a-z-]+|^  \K-\w')
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _ingot ingot
