package match_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/throng/app/match"
	"example.com/throng/app/match/quic"
	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/testenv"
)

const matchTicks = 10_000

// A role tells this test's own binary to be one machine of a match.
type role struct {
	Config              match.Config
	Workers             int
	Headless            bool
	Address, Invitation string // empty for the host
	Recording           string // where the host writes it
}

func TestMain(m *testing.M) {
	text := os.Getenv("THRONG_MATCH_ROLE")
	if text == "" {
		os.Exit(m.Run())
	}
	var r role
	err := json.Unmarshal([]byte(text), &r)
	if err == nil {
		err = r.play()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (r role) connect() (*quic.Transport, error) {
	if r.Address != "" {
		return quic.Dial(context.Background(), r.Address, r.Invitation)
	}
	transport, err := quic.Listen("127.0.0.1:0")
	if err == nil {
		fmt.Println("listening", transport.Address(), transport.Invitation())
	}
	return transport, err
}

func (r role) play() error {
	a, err := newGame(arche.Config{Workers: r.Workers, Warn: func(err error) { fmt.Println("warning", err) }}, r.Headless)
	if err != nil {
		return err
	}
	defer a.Close()
	transport, err := r.connect()
	if err != nil {
		return err
	}
	begin := match.Join
	if r.Address == "" {
		begin = match.Host
	}
	m, err := begin(a, transport, r.Config)
	if err != nil {
		return err
	}
	stop, random, told := a.Record(), rand.New(rand.NewPCG(uint64(r.Workers), 0)), false
	for last := time.Now(); !m.Status().Over && err == nil; time.Sleep(oneTick - time.Since(last)) {
		now := time.Now()
		a.Update(now.Sub(last))
		last, err = now, fidget(a, random)
		if m.Status().Settled >= matchTicks/3 && !told {
			told = true
			fmt.Println("underway")
		}
		if m.Status().Steps >= matchTicks {
			m.End()
		}
	}
	if r.Recording != "" && err == nil {
		err = stop().WriteFile(r.Recording)
	}
	_, restores := a.World.StepsAndRestores()
	fmt.Printf("ended %016x %d on %s after %d restores, %d ticks too slow, %+v, with the error %v\n",
		a.World.Hash(), a.World.Tick(), runtime.GOARCH, restores, a.Clock.Dropped(), arche.Resource[ui.Profiler](a.World).Network, m.Status().Err)
	time.Sleep(2 * time.Second) // in case its last word to the host is lost, and is asked for again
	return err
}

type process struct {
	*exec.Cmd
	lines chan string
}

func launch(t *testing.T, r role, command ...string) *process {
	text, err := json.Marshal(r)
	must(t, err)
	p := &process{exec.CommandContext(t.Context(), command[0], command[1:]...), make(chan string, 100)}
	p.Env, p.Stderr = append(os.Environ(), "THRONG_MATCH_ROLE="+string(text)), os.Stderr
	out, err := p.StdoutPipe()
	must(t, err)
	must(t, p.Start())
	t.Cleanup(func() { _ = p.Wait() })
	go func() {
		defer close(p.lines)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			p.lines <- lines.Text()
		}
	}()
	return p
}

// await returns the words of the next line that starts with a word.
func (p *process) await(t *testing.T, word string) []string {
	t.Helper()
	for line := range p.lines {
		if !strings.HasPrefix(line, "listening") {
			t.Log(line)
		}
		if words := strings.Fields(line); words[0] == word {
			return words[1:]
		}
	}
	t.Fatalf("a process ended without saying %q", word)
	return nil
}

// otherProcessor builds these tests for arm64, or on that for amd64, and returns how to run them.
func otherProcessor(t *testing.T) []string {
	arch, emulator := "arm64", "qemu-aarch64"
	if runtime.GOARCH == arch {
		arch, emulator = "amd64", "qemu-x86_64"
	}
	testenv.Program(t, emulator)
	binary := filepath.Join(t.TempDir(), "match.test")
	build := exec.Command("go", "test", "-c", "-o", binary, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOARCH="+arch)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return []string{emulator, binary}
}

// Each mode takes about three minutes of real time, and little of the processor.
func TestFourProcessesEndOnOneHashThroughABadNetwork(t *testing.T) {
	testenv.Long(t)
	emulated := otherProcessor(t)
	for name, config := range map[string]match.Config{"lockstep": {Delay: 36}, "rollback": {Delay: 4, Prediction: 36}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config.Game, config.WaitFor, config.Timeout = "balls 1", 4, 20*time.Second
			playFourProcesses(t, config, emulated)
		})
	}
}

func playFourProcesses(t *testing.T, config match.Config, emulated []string) {
	self, err := os.Executable()
	must(t, err)
	recording := filepath.Join(t.TempDir(), "match.rec")
	host := launch(t, role{Config: config, Workers: 2, Recording: recording, Headless: true}, self)
	where := host.await(t, "listening")
	var relays []*relay
	join := func(key string, workers int, command ...string) *process {
		r := role{Config: config, Workers: workers, Invitation: where[1]}
		relays = append(relays, newRelay(t, where[0], uint64(len(relays))))
		r.Address, r.Config.Key = relays[len(relays)-1].address, key
		return launch(t, r, command...)
	}
	all := []*process{host, join("emulated", 1, emulated...), join("steady", 3, self)}
	victim := join("victim", 4, self)
	victim.await(t, "underway")
	must(t, victim.Process.Kill())
	if config.Prediction == 0 { // one mode waits for the timeout, and the other takes its own place
		host.await(t, "warning")
	}
	all = append(all, join("victim", 4, self))

	var endings [][]string
	for _, p := range all {
		endings = append(endings, p.await(t, "ended"))
	}
	stored, err := os.ReadFile(recording)
	must(t, err)
	w := replay(t, stored, nil).World
	for i, words := range endings {
		if words[0] != fmt.Sprintf("%016x", w.Hash()) || words[len(words)-1] != "<nil>" || w.Tick() < matchTicks {
			t.Errorf("process %d ended as %v, and the replay with %016x on tick %d", i, words, w.Hash(), w.Tick())
		}
	}
	joins := arche.Resource[roster](w).Joins
	slices.Sort(joins[:])
	if joins != [8]int{4: 1, 1, 1, 2} {
		t.Errorf("the seats were taken %v times", joins)
	}
	for i, r := range relays {
		up, down := r.up.perSecond(), r.down.perSecond()
		t.Logf("guest %d sent %.0f bytes a second, and was sent %.0f", i, up, down)
		if max(up, down) >= 5000 {
			t.Error("that is too much")
		}
	}
}
