package rules

import "example.com/throng/arche"

// An Upgrade is what a player chooses on each new level. It can be taken again and again.
type Upgrade uint8

// The upgrades.
const (
	Volley Upgrade = iota
	Haste
	Might
	Pierce
	Flare
	Boots
	Gunnery
	Masonry
	Rekindle
	Upgrades // their number
)

// Offered is how many upgrades there are to choose from.
const Offered = 3

const rekindling = 300 // of the beacon's health

var upgrades = [Upgrades]struct{ name, effect string }{
	Volley:   {"Volley", "One more bolt in each volley"},
	Haste:    {"Haste", "Shoot 22% faster"},
	Might:    {"Might", "Your bolts do 40% more harm"},
	Pierce:   {"Pierce", "Your bolts pass through one more foe"},
	Flare:    {"Flare", "Your nova is 20% wider, and does 60% more harm"},
	Boots:    {"Boots", "Run 10% faster, and draw embers from 30% further"},
	Gunnery:  {"Gunnery", "All towers do 25% more harm"},
	Masonry:  {"Masonry", "All walls and towers last 50% longer"},
	Rekindle: {"Rekindle", "The beacon regains 300 health"},
}

func (u Upgrade) String() string { return upgrades[u].name }

// Effect says what one more rank does. Its percentages are of the value with no ranks.
func (u Upgrade) Effect() string { return upgrades[u].effect }

// Owed returns how many upgrades a player has yet to choose. One who joins late is owed them all.
func (n *Night) Owed(seat int) int { return n.Level - n.Players[seat].Chosen }

// teamRank adds up the ranks of an upgrade that works for everyone.
func (n *Night) teamRank(u Upgrade) (ranks int) {
	for i := range n.Players {
		ranks += n.Players[i].Ranks[u]
	}
	return ranks
}

// deal draws the player's next offer, with no upgrade twice.
func (p *Player) deal(r *arche.Rand) {
	var deck [Upgrades]Upgrade
	for i := range deck {
		deck[i] = Upgrade(i)
	}
	for i := range p.Offer {
		j := i + r.IntN(len(deck)-i)
		p.Offer[i], deck[j] = deck[j], deck[i]
	}
}

func (n *Night) choose(seat int, u Upgrade, r *arche.Rand) {
	p := &n.Players[seat]
	p.Ranks[u]++
	p.Chosen++
	p.deal(r)
	if u == Rekindle {
		n.Beacon = min(n.Beacon+rekindling, BeaconHealth)
	}
}
