import Theorems.ErdosSelfridge
import Theorems.MeadRosaHuang
import Theorems.Sim
