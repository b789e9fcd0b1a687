"""What the figures mean, in one sentence."""

from math import isnan

from annotations.agreement.figures import Figure

# Krippendorff asks for 0.8 to rely on data, and 0.667 to draw tentative conclusions.
_AGREE = ((0.8, "agree well"), (0.667, "agree fairly well"), (0.2, "agree only in part"), (-2, "hardly agree"))
_FOLLOWS = ((0.7, "closely follows"), (0.4, "roughly follows"), (0.2, "loosely follows"), (-0.2, "does not follow"))


def sentence(figures: dict[str, Figure], tags: int) -> str:
    """How far people agree with one another, and WNC with them."""
    if not tags:
        return "There are no votes yet."
    return f"{_people(figures)}; {_score(figures['spearman'], figures['spearman_person'])}."


def _people(figures: dict[str, Figure]) -> str:
    alpha, equal, ac1 = (figures[name].value for name in ("alpha", "observed_agreement", "gwet_ac1"))
    if isnan(equal):
        return "No item has votes from two people, so their agreement is undefined"
    if isnan(alpha):
        return "Cataloguers all gave one and the same answer, so α is undefined"
    if alpha < 0.667 and ac1 >= 0.8:
        return f"Cataloguers mostly agree (AC1 = {ac1:.2f}), though α is low ({alpha:.2f}) as one answer prevails"
    return f"Cataloguers {next(words for least, words in _AGREE if alpha >= least)} (α = {alpha:.2f})"


def _score(wnc: Figure, person: Figure) -> str:
    if isnan(wnc.value):
        return f"WNC cannot be compared with them, as {wnc.note.removeprefix('Undefined: ').rstrip('.')}"
    if isnan(wnc.low) or (wnc.low <= 0 <= wnc.high and wnc.high - wnc.low > 0.6):
        return f"there are too few tags to tell whether WNC follows their ranking (ρ = {wnc.value:.2f})"
    verb = next((words for least, words in _FOLLOWS if wnc.value >= least), "runs against")
    text = f"WNC {verb} their ranking of the tags (ρ = {wnc.value:.2f})"
    if isnan(person.value):
        return text
    how = "better" if wnc.low > person.value else "worse" if wnc.high < person.value else "not clearly better or worse"
    return f"{text}, which is {how} than one of them predicts the others ({person.value:.2f})"
