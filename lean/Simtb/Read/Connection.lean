import Simtb.Check.Connection
import Simtb.Read.Words
/-!
# Reading the lines of a connection game
-/
namespace Simtb.Read.Connection

variable (setting : Setting) (maker winner : Player)

/-- The words that prove a lemma. -/
def rule (makerWins : Bool) : Parser Join.Rule := do
  if ← keyword "cases" then return .cases (← restOfLine (case setting))
  if ← keyword "series" then return .series (← word number) (← word number)
  if ← keyword "like" then return .like (← word number)
  if ← keyword "pair" then
    let (a, b) ← word (cellPair setting)
    return .pair a b (← word number)
  require (← keyword (if makerWins then "done" else "block"))
  return .decided

/-- What follows `maker` or `breaker`. The two ends come after the cells. -/
def lemma (makerWins : Bool) : Parser Connection.Line := do
  require ((← player) = maker)
  let owned ← cellSet setting
  let zone ← cellSet setting
  let ends := (setting.cells, setting.cells + 1)
  let (x, y) ←
    if ← pure makerWins <&&> keyword "between" then
      word (cellPair { setting with cells := setting.cells + 2 })
    else pure ends
  let held := owned ∪ one x ∪ one y ∪ one ends.1 ∪ one ends.2
  require (Disjoint held zone)
  return .lemma ⟨makerWins, held, zone, x, y⟩ (← rule setting makerWins)

/-- What follows `claim`. -/
def claim : Parser Connection.Line := do
  require ((← player) = winner)
  let move ← if isDigit (← peek) then some <$> word (cell setting) else pure none
  if ← accept '@' then return .claim move (.like (← word number))
  return .claim move .decided

/-- A whole line. -/
def line : Parser Connection.Line := do
  skipWhile isSpace
  let line ←
    if ← keyword "maker" then lemma setting maker true
    else if ← keyword "breaker" then lemma setting maker false
    else if ← keyword "claim" then claim setting winner
    else throw ()
  require (← atEndOfLine)
  return line

end Simtb.Read.Connection
