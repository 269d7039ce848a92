import Simtb.Families
import Simtb.Read.Wording
import Simtb.Soundness
