"""Put the SMT-LIB files to a second solver."""

import re

import cvc5


def stated_status(text):
    return re.search(r"\(set-info :status (\w+)\)", text)[1]


def cvc5_status(text, seconds):
    """Return `sat`, `unsat`, or `unknown` if time runs out. cvc5 never sees the stated status."""
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("tlimit-per", str(seconds * 1000))
    solver.setOption("incremental", "false")
    solver.setOption("bitblast", "eager")  # The default is far slower on these files.
    solver.setOption("strict-parsing", "true")
    parser = cvc5.InputParser(solver, symbols)
    blind = re.sub(r"\(set-info :status \w+\)", "", text)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, blind, "query")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, symbols)
    return said.split()[0]
