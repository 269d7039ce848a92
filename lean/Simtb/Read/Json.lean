import Simtb.Read.Parser
/-!
# Enough JSON for a header

Lean's own reader would keep just one of two equal keys, and a header with both must be refused.
-/
namespace Simtb.Read

/-- An object keeps its fields in order, repeats included. -/
inductive Json
  | null
  | integer (value : Int)
  | string (text : String)
  | array (items : Array Json)
  | object (fields : Array (String × Json))
  /-- A truth value or a fraction, which no field of a header holds. -/
  | other
  deriving Inhabited

namespace Json

/-- A certificate's JSON runs over many lines, so line breaks count as space. -/
def skipSpace : Parser Unit := skipWhile fun b => b = 32 || b = 9 || b = 10 || b = 13

/-- The four digits after `\u`. -/
def codeUnit : Parser Nat := fun bytes => do
  let start ← get
  unless (List.range 4).all (isHexDigit <| byteAt bytes <| start + ·) do throw ()
  set (start + 4)
  return digits bytes 16 start (start + 4) 0

/-- What follows a backslash. -/
def escaped : Parser Char := do
  if ← accept 'u' then
    let unit ← codeUnit
    unless 0xd800 ≤ unit && unit < 0xdc00 do return .ofNat unit
    require (← acceptText "\\u")
    return .ofNat (0x10000 + (unit - 0xd800) * 0x400 + ((← codeUnit) - 0xdc00))
  let meanings := [('"', '"'), ('\\', '\\'), ('/', '/'), ('b', '\x08'), ('f', '\x0c'), ('n', '\n'),
    ('r', '\r'), ('t', '\t')]
  let some char := meanings.lookup (.ofUInt8 (← peek)) | throw ()
  advance
  return char

/-- The rest of a string, of which `before` has been read. -/
partial def restOfString (before : String) : Parser String := do
  let start ← get
  skipWhile fun b => b ≠ byte '"' && b ≠ byte '\\' && b ≥ 32
  let some plain := String.fromUTF8? ((← read).extract start (← get)) | throw ()
  let text := if before.isEmpty then plain else before ++ plain
  if ← accept '"' then return text
  expect '\\'
  restOfString (text.push (← escaped))

/-- Items with commas between them, up to the `closer`. -/
def separated {α} (item : Parser α) (closer : Char) : Parser (Array α) := do
  let mut items := #[]
  skipSpace
  if ← accept closer then return items
  repeat
    items := items.push (← item)
    skipSpace
  until !(← accept ',')
  expect closer
  return items

/-- An integer, or some other number. -/
def numeral : Parser Json := do
  let isNegative ← accept '-'
  let size : Int ← number
  let stop ← get
  skipWhile fun b => isDigit b || ".eE+-".contains (Char.ofUInt8 b)
  return if (← get) = stop then .integer (if isNegative then -size else size) else .other

/-- A value that is nested at most `depth` deep. -/
def parse : (depth : Nat) → Parser Json
  | 0 => throw ()
  | depth + 1 => do
    skipSpace
    if ← accept '"' then return .string (← restOfString "")
    if ← accept '[' then return .array (← separated (parse depth) ']')
    if ← accept '{' then
      let field := do
        skipSpace; expect '"'
        let key ← restOfString ""
        skipSpace; expect ':'
        return (key, ← parse depth)
      return .object (← separated field '}')
    if ← acceptText "null" then return .null
    if ← acceptText "true" <||> acceptText "false" then return .other
    numeral

end Json
end Simtb.Read
