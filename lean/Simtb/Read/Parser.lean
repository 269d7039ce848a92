/-!
# Reading bytes

Nothing in this folder is trusted, and nothing is proved about it. What it reads is either tested by
the checker or shown in the statement.
-/
namespace Simtb.Read

/-- Reads from a place in the file, and may fail. -/
abbrev Parser := ReaderT ByteArray (EStateM Unit Nat)

instance {α} : Inhabited (Parser α) := ⟨throw ()⟩

/-- An ASCII character. -/
@[inline] def byte (char : Char) : UInt8 := char.toUInt8

/-- The file is taken to end in line breaks. -/
@[inline] def byteAt (bytes : ByteArray) (place : Nat) : UInt8 :=
  if inFile : place < bytes.size then bytes[place] else byte '\n'

/-- The first place from `place` on whose byte fails the test, or else the end. -/
@[specialize] def endOfRun (bytes : @& ByteArray) (test : UInt8 → Bool) (place : Nat) : Nat :=
  if inFile : place < bytes.size then
    if test bytes[place] then endOfRun bytes test (place + 1) else place
  else place

/-- The next byte, which stays unread. -/
@[inline] def peek : Parser UInt8 := fun bytes => return byteAt bytes (← get)

/-- Reads a byte. -/
@[inline] def advance : Parser Unit := modify (· + 1)

/-- Reads all the bytes that pass the test. -/
@[inline] def skipWhile (test : UInt8 → Bool) : Parser Unit :=
  fun bytes => modify (endOfRun bytes test)

/-- Fails unless the condition holds. -/
@[inline] def require (condition : Bool) : Parser Unit := unless condition do throw ()

/-- Reads this character, if it comes next. -/
@[inline] def accept (char : Char) : Parser Bool := do
  if (← peek) = byte char then advance; return true else return false

/-- Reads this character, or fails. -/
@[inline] def expect (char : Char) : Parser Unit := do require (← accept char)

/-- Whether the `text` stands at that place. -/
def isPrefixAt (text bytes : @& ByteArray) (place : Nat) : Bool :=
  text.size.all fun i _ => byteAt bytes (place + i) = text[i]

/-- Reads this text, if it comes next. -/
@[inline] def acceptText (text : String) : Parser Bool := fun bytes => do
  if isPrefixAt text.toByteArray bytes (← get) then
    modify (· + text.utf8ByteSize)
    return true
  return false

@[inline] def isDigit (b : UInt8) : Bool := b - byte '0' < 10

@[inline] def isHexDigit (b : UInt8) : Bool := isDigit b || (b ||| 0x20) - byte 'a' < 6

/-- Appends the digits from `place` up to `stop` to `value`. -/
def digits (bytes : @& ByteArray) (base place stop value : Nat) : Nat :=
  if place < stop then
    let b := byteAt bytes place
    let digit := if isDigit b then b - byte '0' else (b ||| 0x20) - byte 'a' + 10
    digits bytes base (place + 1) stop (value * base + digit.toNat)
  else value

/-- A number of at most `longest` digits, so that no file can make one that is huge. -/
@[inline] def numberIn (base longest : Nat) (test : UInt8 → Bool) : Parser Nat := fun bytes => do
  let start ← get
  let stop := endOfRun bytes test start
  if stop = start || stop > start + longest then throw ()
  set stop
  return digits bytes base start stop 0

/-- In decimal. -/
def number : Parser Nat := numberIn 10 18 isDigit

/-- In hexadecimal, of at most 256 bits. -/
def hexNumber : Parser Nat := numberIn 16 64 isHexDigit

end Simtb.Read
