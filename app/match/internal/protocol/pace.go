package protocol

import "time"

const (
	// watchBuffer is how far a spectator stays behind what it knows, so that jitter does not stall it.
	watchBuffer = 250 * time.Millisecond
	// catchUpLag is how far behind a guest may be before it runs catchUpSteps at a time.
	catchUpLag, catchUpSteps = 200 * time.Millisecond, 5
	// maxDrift is the most by which a guest's clock is hurried or held back. More would be felt.
	maxDrift = 0.05
	// driftGain is that share for each step of lead, and leadSmoothing is how much of each new
	// measurement is believed. Together they close a gap in about two seconds without overshooting.
	driftGain, leadSmoothing = 0.01, 0.05
)

// pace sets how fast the clock should run, and returns how many steps to run now. A player aims for the
// step that the host is on at this moment, so that each guesses about as far ahead as the other.
func (g *Guest) pace() int {
	aim := float64(g.confirmed() - g.steps(watchBuffer))
	if g.own != 0 {
		age := g.host.now - g.host.heardAt + g.host.rtt/2
		aim = float64(g.host.peerStep) + age.Seconds()*float64(g.rate)
	}
	lead := float64(g.step+1) - aim
	if lead < -float64(g.steps(catchUpLag)) {
		return catchUpSteps
	}
	g.lead += (lead - g.lead) * leadSmoothing
	g.status.Pace = 1 - min(max(g.lead*driftGain, -maxDrift), maxDrift)
	return 1
}

func (g *Guest) caughtUp() bool {
	return g.host.peerStep-g.step <= g.steps(watchBuffer+catchUpLag)+int64(g.rules.Prediction)+1
}
