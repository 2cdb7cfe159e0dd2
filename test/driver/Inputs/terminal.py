"""Edits, completes and interrupts at the REPL. Usage: terminal.py INGOT"""
import sys
import time

from typist import CTRL_C, UP, Typist

repl = Typist(sys.argv[1])
repl.type_at_prompt("> ", "(define lengthy-name\n")
repl.type_at_prompt("\n  ", "6)\n")
repl.type_at_prompt("> ", "(* lengthy\t 7)\n")
repl.expect("42")
repl.type_at_prompt("> ", UP + "\n")
repl.expect("42")
repl.type_at_prompt("> ", "(char->integer #\\λ)\n")
repl.expect("955")

repl.type_at_prompt(
    "> ", "(let loop ((n 1000)) (when (= n 1000) (write (+ n 1)) (newline)) (loop 0))\n")
repl.expect("1001")
repl.press(CTRL_C)
repl.expect("error: interrupted")

repl.type_at_prompt("> ", "(import (ingot os))\n")
repl.type_at_prompt("> ", "(begin (write (* 41 49)) (newline) (sleep 600))\n")
repl.expect("2009")
time.sleep(1)
repl.press(CTRL_C)
repl.expect("error: interrupted")

repl.type_at_prompt("> ", "(+ lengthy-name 100)\n")
repl.expect("106")
repl.leave()
