"""The hard bot: it tries whole-turn plans, and plays the one that wins most in sampled games."""

from engine import PASS, Move, Position
from pgnet.bots import plans
from pgnet.bots.bidding import HIGH_BID
from pgnet.bots.forecast import is_overdue
from pgnet.bots.normal import Regular
from pgnet.bots.search import Search, is_clear
from pgnet.bots.weights import tuned

#: The most samples of one plan, for each kind of decision that it searches.
SAMPLES = {"nominate": 24, "bid": 24, "scrap": 12, "buy": 12, "build": 12}
#: By what fraction a plan's prospects must beat those of the normal bot's choice.
MARGIN = 0.02
#: It samples prices this far apart, and interpolates between them.
PRICE_STEP = 6
#: It looks at no bid that is further above the normal bot's limit than this.
OVERBID = 25
#: The fraction of its prospects that it risks to make a keener rival pay more.
BLUFF = 0.15


def decide(position: Position, seed: int) -> list[Move]:
    regular = Regular(tuned())
    usual = regular.decide(position)
    if position.asking not in SAMPLES or is_overdue(position):
        return usual
    search = Search(position, seed)
    if position.auction:
        return usual if position.auction.bid > HIGH_BID else [_bid(position, search, regular)]
    choices = plans.alternatives(position, usual)
    outcomes = [_after(position, plan, search) for plan in choices]
    return choices[search.best(outcomes, SAMPLES[position.asking], MARGIN)]


def _after(position: Position, plan: list[Move], search: Search) -> Position:
    outcome, deal = position.copy(), search.deal(-1)
    for move in plan:
        deal.settle(outcome)
        outcome.play(move)
    return outcome


def _bid(position: Position, search: Search, regular: Regular) -> Move:
    """Raise while it is better to have the plant at that price than to let a rival have it."""
    assert position.auction is not None
    (plant, bid, bidders), seat = position.auction, position.seat
    saleroom, price, money = regular.saleroom(position), bid + 1, position.players[seat].money
    minimum = position.minimum_bid(plant)
    if price > min(money, max(minimum, saleroom.limit(seat, plant)) + OVERBID):
        return PASS
    rivals = [other for other in reversed(bidders[1:]) if position.players[other].money >= bid]
    limits = sorted(((saleroom.limit(r, plant), r) for r in rivals), key=lambda pair: -pair[0])
    keenest, rival = limits[0] if limits[0][0] > bid else (bid, bidders[-1])
    runner_up = limits[1][0] if len(limits) > 1 else 0
    low = price - (price - minimum - 1) % PRICE_STEP
    high = min(low + PRICE_STEP, money)
    shares = {low: 1.0}
    if price > low:
        shares = {low: (high - price) / (high - low), high: (price - low) / (high - low)}

    def values(buyer: int, least: int, samples: int) -> list[float]:
        blend = [0.0] * samples
        for knot, share in shares.items():
            outcome = _sold(position, buyer, max(least, knot - (buyer != seat)))
            for sample, value in enumerate(search.values(outcome, samples)):
                blend[sample] += share * value
        return blend

    boost = 1 + BLUFF * (keenest > price + 1)
    samples = 3
    while True:
        winning = [value * boost for value in values(seat, 0, samples)]
        losing = values(rival, runner_up, samples)
        if samples >= SAMPLES["bid"] or is_clear(winning, losing):
            break
        samples *= 2
    if sum(winning) == sum(losing):
        return saleroom.bid(seat)
    return Move("bid", "", price) if sum(winning) > sum(losing) else PASS


def _sold(position: Position, buyer: int, price: int) -> Position:
    """What if the plant went to `buyer` at `price`? The auction is rewritten, on a copy."""
    outcome = position.copy()
    assert outcome.auction is not None
    price = min(price, position.players[buyer].money)
    outcome.auction = outcome.auction._replace(bid=price, bidders=(position.seat, buyer))
    outcome.play(PASS)
    return outcome
