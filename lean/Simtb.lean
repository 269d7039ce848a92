import Simtb.Check.Decisions
import Simtb.Families
import Simtb.Minimax
import Simtb.Read.Wording
import Simtb.Soundness
