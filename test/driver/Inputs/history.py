"""Recalls the entries of a history-1 file, and then a form of several lines, in two runs of the
REPL. Usage: history.py INGOT"""
import sys

from typist import UP, Typist

repl = Typist(sys.argv[1])
repl.type_at_prompt("> ", 3 * UP + "\n")
repl.expect("\n9\r")
repl.type_at_prompt("> ", 2 * UP + "\n")
repl.expect("1234")
repl.type_at_prompt("> ", "(* 6 ; six\n")
repl.type_at_prompt("\n  ", "\n")
repl.type_at_prompt("\n  ", "  7)\n")
repl.expect("42")
repl.type_at_prompt("> ", UP + "\n")
repl.expect("42")
repl.type_at_prompt("> ", "(- 1)\n")
repl.expect("-1")
repl.leave()

repl = Typist(sys.argv[1])
repl.type_at_prompt("> ", 2 * UP + "\n")
repl.expect("42")
repl.leave()
