import Simtb.Read.Wording
import Simtb.Soundness
/-!
# The compiled checker

It takes proofs that are not compressed, and prints one line for each.
-/
open Simtb Simtb.Read

/-- What is printed when the arguments make no sense. -/
def usage := "usage: checker PROOF...\n       checker --theorem FILE.lean PROOF"

/-- Finds the statement that the header asks for, and checks the lines against it. -/
def checkFile (file : ByteArray) : Reading Thesis := do
  let (fields, headerEnd) ← Fields.parse file
  let header ← Header.read fields
  let thesis := header.thesis
  (verify thesis.assertion thesis.game.value header.symmetries file headerEnd).mapError .rejected
  return thesis

/-- Prints the line for one proof, and gives its exit status. -/
def report (path : String) (theoremPath : Option String) : IO UInt32 := do
  let .ok file ← (IO.FS.readBinFile path).toBaseIO
    | IO.println s!"not covered: {path.quote} cannot be read"; return 2
  match checkFile file with
  | .error (.rejected why) => IO.println s!"rejected: {why}"; return 1
  | .error (.notCovered what) => IO.println s!"not covered: {what}"; return 2
  | .ok proved =>
    if let some theoremPath := theoremPath then
      let some text := String.fromUTF8? file | throw (.userError "the proof is not UTF-8")
      IO.FS.writeFile theoremPath (theoremFile proved.assertion proved.game.text text)
    let note := proved.spelt.elim "" (s!" -- stated by its {·}, and not by its name")
    IO.println s!"proved: {propositionText proved.assertion} {proved.game.text}{note}"
    return 0

/-- The exit status is the highest of the proofs': 0 if proved, 1 if rejected, and otherwise 2. -/
def main (arguments : List String) : IO UInt32 := do
  try
    if let ["--theorem", theoremPath, path] := arguments then return ← report path theoremPath
    if arguments.isEmpty || arguments.any (·.startsWith "--") then throw (.userError usage)
    arguments.foldlM (fun worst path => max worst <$> report path none) 0
  catch error =>
    IO.eprintln error
    return 2
