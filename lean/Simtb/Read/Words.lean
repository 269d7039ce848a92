import Simtb.Check.Lines
import Simtb.Read.Parser
/-!
# Reading the lines after the header
-/
namespace Simtb.Read

/-- What is needed to read the words of one side's claim. They do not say whose move it is, nor
that the game is over. -/
structure Viewpoint where
  side : Player
  turns : List Turn
  start : Position
  /-- The sets that would end the game, if we completed one. -/
  ending : List Cells

/-- What is needed to read any line. -/
structure Setting where
  cells : Nat
  board : Cells
  symmetries : Hints.Symmetries
  viewpoints : List Viewpoint

variable (setting : Setting)

@[inline] def isSpace (b : UInt8) : Bool := b = 32 || b = 9 || b = 13

/-- A word must be followed by a space, or by the end of the line. -/
def endWord : Parser Unit := do
  let next ← peek
  require (isSpace next || next = byte '\n')
  skipWhile isSpace

/-- Reads something that makes up a whole word. -/
@[inline] def word {α} (parser : Parser α) : Parser α := do
  let value ← parser
  endWord
  return value

/-- Reads this word, if it comes next. -/
@[inline] def keyword (text : String) : Parser Bool := do
  if ← acceptText text then endWord; return true else return false

@[inline] def atEndOfLine : Parser Bool := return (← peek) = byte '\n'

/-- Fails for a cell that is not on the board. -/
@[inline] def onBoard (cell : Nat) : Parser Nat := do
  require (cell < setting.cells)
  return cell

/-- The number of a cell. -/
@[inline] def cell : Parser Nat := do onBoard setting (← number)

/-- A set of cells, in hexadecimal. -/
def cellSet : Parser Cells := do
  let cells : Cells := ⟨← word hexNumber⟩
  require (cells ⊆ setting.board)
  return cells

/-- `first` or `second` -/
def player : Parser Player := do
  if ← keyword "first" then return .first
  require (← keyword "second")
  return .second

/-- Items for as long as `more` says that one follows. -/
@[specialize] partial def many {α} (more : Parser Bool) (item : Parser α) (found : List α := []) :
    Parser (List α) := do
  if ← more then many more item ((← item) :: found) else return found.reverse

/-- An item for each word that is left. -/
@[inline] def restOfLine {α} (item : Parser α) : Parser (List α) :=
  many (return !(← atEndOfLine)) (word item)

/-! ## Lemmas -/

/-- `3-5` -/
def cellPair : Parser (Nat × Nat) := do
  let a ← cell setting
  expect '-'
  return (a, ← cell setting)

/-- Whether the next word is two cells, as in `3-5`. -/
@[inline] def atPair : Parser Bool := fun bytes =>
  return byteAt bytes (endOfRun bytes isDigit (← get)) = byte '-'

/-- A word of `block`: `3-5` or `12`. -/
def pairOrLine : Parser ((Nat × Nat) ⊕ Nat) := do
  let first ← number
  if ← accept '-' then return .inl (← onBoard setting first, ← cell setting) else return .inr first

/-- A word of `cases`: `4:12` or `15`. -/
def case : Parser (Cells × Nat) := do
  let first ← number
  if ← accept ':' then return (one (← onBoard setting first), ← number) else return (∅, first)

/-- The end of `like`. It gives `none` where no cell moves, since that is quicker to check. -/
def relabelling : Parser (Option Renaming) := do
  if ← atPair then
    let (a, b) ← word (cellPair setting)
    return some (.exchange a b)
  let some images := Hints.compose setting.symmetries (← restOfLine number) | throw ()
  if images.size.all fun c _ => images[c] = c then return none
  let some σ := Renaming.ofImages images | throw ()
  return some σ

/-- The words that prove a lemma. -/
def rule : Parser Rule := do
  if ← keyword "block" then
    let words ← restOfLine (pairOrLine setting)
    return .block (words.filterMap Sum.getLeft?) (words.filterMap Sum.getRight?)
  if ← keyword "cases" then return .cases (← restOfLine (case setting))
  if ← keyword "like" then return .like (← word number) (← relabelling setting)
  if ← keyword "pair" then
    let (a, b) ← word (cellPair setting)
    return .pair a b (← word number)
  require (← keyword "done")
  return .done

/-- What follows `maker` or `breaker`. -/
def lemma (makerWins : Bool) : Parser Line := do
  let statement : Statement := ⟨← player, makerWins, ← cellSet setting, ← cellSet setting⟩
  require (Disjoint statement.owned statement.zone)
  return .lemma statement (← rule setting)

/-! ## Positions -/

/-- After a comma, whether another number follows. A list may end in a comma. -/
@[inline] def afterComma : Parser Bool := accept ',' <&&> return isDigit (← peek)

/-- `a,b,c,d,…`, which pairs `a` with `b`, and `c` with `d`. -/
def pairs : Parser (List (Nat × Nat)) :=
  many (return isDigit (← peek)) do
    let a ← cell setting
    expect ','
    let b ← cell setting
    discard (accept ',')
    return (a, b)

/-- What follows `slots:`. -/
def slots : Parser Proof := do
  let alone : Cells := ⟨← hexNumber⟩
  expect ':'
  let pairs ← pairs setting
  expect ':'
  let splits ← many (return isDigit (← peek)) (cell setting <* accept ',')
  return .slots alone (pairs.map fun (a, b) => one a ∪ one b) splits

/-- The proof of a position in which we have the cells `ours`. Only a second move in a row could be
mistaken for the next case, so only then must the sets be searched to see if the game is over. -/
def proof (viewpoint : Viewpoint) : List Turn → (ours : Cells) → (hasMoved : Bool) → Parser Proof
  | [], _, _ => return .over
  | .ours :: later, ours, hasMoved => do
    if !isDigit (← peek) || hasMoved && Rests.anyWithin viewpoint.ending ours then return .over
    let move ← word (cell setting)
    return .move move (← proof viewpoint later (ours ∪ one move) true)
  | .theirs :: later, ours, _ => do
    if ← accept '=' then return .same (← number) (← word (many afterComma number))
    if ← accept '(' then
      endWord
      let cases ← many (return isDigit (← peek)) do
        return (← word (cell setting), ← proof viewpoint later ours false)
      word (expect ')')
      return .cases cases
    if ← keyword "count" then return .count
    if ← keyword "lu" then return .lu
    if ← acceptText "slots:" then return ← word (slots setting)
    if ← accept '@' then return .lemma (← word number)
    if ← acceptText "block:" then return .block (← word (pairs setting))
    if ← acceptText "paving:" then return .paving (← word (pairs setting))
    if ← keyword "beck" then return .beck
    if ← keyword "score" then return .score
    return .over

/-- A side, which must have a claim. -/
def viewpoint : Parser Viewpoint := do
  let side ← player
  let some viewpoint := setting.viewpoints.find? (·.side = side) | throw ()
  return viewpoint

/-- What follows `position`. -/
def position : Parser Line := do
  let viewpoint ← viewpoint setting
  let position := viewpoint.side.position (← cellSet setting) (← cellSet setting)
  let spare := setting.board \ (← cellSet setting)
  let taken (position : Position) := size position.ours + size position.theirs
  let turns := viewpoint.turns.drop (taken position - taken viewpoint.start)
  require (Disjoint position.ours position.theirs)
  require (taken viewpoint.start ≤ taken position && turns ≠ [])
  let words ← proof setting viewpoint turns position.ours false
  return .position viewpoint.side ⟨turns, position, spare⟩ words

/-- What follows `claim`. -/
def claim : Parser Line := do
  let viewpoint ← viewpoint setting
  return .claim viewpoint.side
    (← proof setting viewpoint viewpoint.turns viewpoint.start.ours false)

/-- A whole line. -/
def line : Parser Line := do
  skipWhile isSpace
  let line ←
    if ← keyword "position" then position setting
    else if ← keyword "breaker" then lemma setting false
    else if ← keyword "maker" then lemma setting true
    else if ← keyword "claim" then claim setting
    else throw ()
  require (← atEndOfLine)
  return line

/-- The line that starts at `place`, if it can be read. -/
def lineAt (bytes : ByteArray) (place : Nat) : Option Line := (line setting bytes).run' place

/-- The places at which the lines after the one that holds `place` start. -/
partial def lineStarts (bytes : ByteArray) (place : Nat) (found : List Nat := []) : List Nat :=
  let next := endOfRun bytes (· ≠ byte '\n') place + 1
  if next < bytes.size then lineStarts bytes next (next :: found) else found.reverse

end Simtb.Read
