"""Tablebases and proofs for Sim and other positional games.

>>> import simtb
>>> simtb.solve("sim").value()
Value(winner='second', plies=15)
>>> simtb.prove("achieve:K12:K3", exact=True).plies
7
"""

from .errors import Error, FileError, InputError, TooLarge, Unfinished
from .game import Game, Position
from .oracle import Oracle
from .prover import Prover, bound, explain, pair, prove, verify_proof
from .ranges import solve_all
from .results import (
    Agreement,
    Blunder,
    Bound,
    Class,
    Comparison,
    Counterexample,
    Estimate,
    Explanation,
    Finding,
    Found,
    Info,
    JudgedMove,
    Layer,
    Move,
    Near,
    Pairing,
    Probe,
    ProofCheck,
    Report,
    Review,
    ReviewedMove,
    SearchReport,
    Solved,
    Value,
    Verification,
)
from .strategy import check, compare, review, search, strategies
from .table import Table, build, estimate, open, solve

__all__ = [
    "Agreement",
    "Blunder",
    "Bound",
    "Class",
    "Comparison",
    "Counterexample",
    "Error",
    "Estimate",
    "Explanation",
    "FileError",
    "Finding",
    "Found",
    "Game",
    "Info",
    "InputError",
    "JudgedMove",
    "Layer",
    "Move",
    "Near",
    "Oracle",
    "Pairing",
    "Position",
    "Probe",
    "ProofCheck",
    "Prover",
    "Report",
    "Review",
    "ReviewedMove",
    "SearchReport",
    "Solved",
    "Table",
    "TooLarge",
    "Unfinished",
    "Value",
    "Verification",
    "bound",
    "build",
    "check",
    "compare",
    "estimate",
    "explain",
    "open",
    "pair",
    "prove",
    "review",
    "search",
    "solve",
    "solve_all",
    "strategies",
    "verify_proof",
]
