"""Which communities of resources are there, and what is in each?"""

from dashboard.panels.community import community
from dashboard.panels.overview import overview
from dashboard.shell import analysis

if opened := analysis.path("community"):
    community(opened)
else:
    overview(analysis.path("within"))
analysis.score_ahead()
