import Lean
import Theorems
/-!
# No `sorry`, and no unexpected axiom

Every declaration of the project may rest on Lean's three standard axioms. Those in the two files
about one game may also rest on the axioms that `native_decide` adds.
-/
open Lean

/-- The axioms of ordinary mathematics in Lean. -/
def standard : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- The files whose theorems are proved by running the checker. -/
def aboutOneGame : List Name := [`Theorems.Sim, `Theorems.MeadRosaHuang]

/-- Those that the declaration rests on, and should not. -/
def unexpectedAxioms (declaration : Name) (mayCompute : Bool) : CoreM (Array Name) :=
  return (← collectAxioms declaration).filter fun used =>
    !standard.contains used && !(mayCompute && used.components.contains `native_decide)

run_meta do
  let environment ← getEnv
  let mut audited : Nat := 0
  for module in environment.header.moduleNames, data in environment.header.moduleData do
    unless [`Simtb, `Theorems].contains module.getRoot do continue
    for declaration in data.constNames do
      let unexpected ← unexpectedAxioms declaration (aboutOneGame.contains module)
      unless unexpected.isEmpty do throwError "{declaration} rests on {unexpected}"
      audited := audited + 1
  if audited = 0 then throwError "no declaration was found"
  logInfo m!"{audited} declarations rest on no unexpected axiom"

/-! The audit can fail. -/

#guard_msgs (drop warning) in
theorem unproved : False := sorry

run_meta do
  if (← unexpectedAxioms ``unproved true).isEmpty then throwError "a sorry went unseen"
  if (← unexpectedAxioms ``Simtb.sim6 false).isEmpty then throwError "native_decide went unseen"
