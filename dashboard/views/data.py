"""What is in this data set, and how do I bring and clean my own?"""

from dashboard.shell import blocks
from dashboard.views.data_parts import adding, cleaning, managing, overview

blocks.heading("Data")
parts = {"overview": overview, "add": adding, "clean": cleaning, "manage": managing}
view = blocks.tabs("view", {"overview": "Overview", "add": "Add data", "clean": "Clean", "manage": "All data sets"})
parts[view].show()
