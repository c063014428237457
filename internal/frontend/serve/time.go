package serve

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/duration"
	"github.com/kubetick/kubetick/journal"
)

const (
	// maxSpeed is a little over eleven days a second.
	maxSpeed = 1e6
	// beat is how often, by the wall clock, running time moves.
	beat = 50 * time.Millisecond
	// maxLag is the most wall time that one beat makes up for. A cluster that cannot keep its speed runs slower.
	maxLag = time.Second
	// maxStepLines bounds what one step prints.
	maxStepLines = 200

	commandPath = "/kubetick/v1/"
)

// pace is how time passes when nobody moves it.
type pace struct {
	// turn is held while time runs, so that it has stopped by the time a pause is answered.
	turn sync.Mutex

	mu           sync.Mutex
	speed        float64
	paused, held bool
}

func (p *pace) holdsLoops() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.held
}

func (p *pace) currentSpeed() float64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.paused {
		return 0
	}
	return p.speed
}

func (p *pace) change(change func()) {
	p.turn.Lock()
	defer p.turn.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func checkSpeed(speed float64) error {
	if speed > 0 && speed <= maxSpeed {
		return nil
	}
	return fmt.Errorf("the speed is %g, and must be above 0 and at most %.0f", speed, maxSpeed)
}

// keepTime runs the clock until the cluster is closed. A failure, such as loops that never settle, pauses it.
func (s *server) keepTime() {
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-s.cluster.Done():
			return
		case <-ticker.C:
		}
		now := time.Now()
		if err := s.pass(min(now.Sub(last), maxLag)); err != nil && !errors.Is(err, kubetick.ErrClosed) {
			s.pace.change(func() { s.pace.paused = true })
			s.warn("time is paused: " + err.Error())
		}
		last = now
	}
}

func (s *server) pass(wall time.Duration) error {
	s.pace.turn.Lock()
	defer s.pace.turn.Unlock()
	if speed := s.pace.currentSpeed(); speed > 0 {
		return s.cluster.Advance(time.Duration(float64(wall) * speed))
	}
	return nil
}

func commandIn(r *http.Request) (string, bool) { return strings.CutPrefix(r.URL.Path, commandPath) }

// control answers a command with text whose last line is the simulated time.
func (s *server) control(w http.ResponseWriter, r *http.Request, command string) {
	var lines []string
	var err error
	switch query := r.URL.Query(); {
	case r.Method != http.MethodPost:
		err = errors.New("a command must be sent with POST")
	case command == "advance":
		err = s.advance(r.Context(), query.Get("by"))
	case command == "pause":
		s.pace.change(func() { s.pace.paused, s.pace.held = true, query.Has("loops") })
		err = s.react()
	case command == "resume":
		err = s.resume(query)
	case command == "step":
		lines, err = s.step()
	default:
		err = fmt.Errorf("there is no command %q", command)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprintln(w, strings.Join(append(lines, s.cluster.Now().Format(time.RFC3339Nano)), "\n"))
}

// advance stops where it has got to if the client goes away.
func (s *server) advance(ctx context.Context, by string) error {
	d, err := duration.Parse(by)
	if err != nil || d < 0 {
		return fmt.Errorf("%q is not a span of time to go forward by, such as 30s, 5m or 2d", by)
	}
	if end := s.cluster.Now().Add(d); end.Year() > LastYear {
		return fmt.Errorf("%s from now is in %d, and the clock ends with %d", by, end.Year(), LastYear)
	}
	if err := s.cluster.RunUntil(d, func() bool { return ctx.Err() != nil }); !errors.Is(err, kubetick.ErrTimeout) {
		return err
	}
	return nil
}

// LastYear is the last whole year that a simulated clock can show.
const LastYear = 2261

func (s *server) resume(query url.Values) error {
	speed, _ := strconv.ParseFloat(query.Get("speed"), 64)
	if err := checkSpeed(speed); err != nil && query.Has("speed") {
		return err
	}
	s.pace.change(func() {
		if s.pace.paused, s.pace.held = false, false; query.Has("speed") {
			s.pace.speed = speed
		}
	})
	return s.react()
}

// step pauses time. It does the next reconcile that changes something or, if none is due, goes to the next timer.
func (s *server) step() (lines []string, err error) {
	s.pace.change(func() { s.pace.paused = true })
	for {
		did, err := s.cluster.Step()
		if err != nil {
			return nil, err
		}
		if did == nil {
			break
		}
		if did.Writes > 0 || len(did.Records) > 0 || did.Err != nil {
			return []string{did.String()}, nil //nolint:nilerr // A failed reconcile is something to show.
		}
	}
	next, ok := s.cluster.Clock().Next()
	if !ok {
		return []string{"Nothing is waiting to happen."}, nil
	}
	decisions := 0
	stop := s.cluster.Trace(func(r *journal.Record) {
		if decisions++; decisions <= maxStepLines {
			lines = append(lines, r.String())
		}
	})
	err = s.cluster.Clock().AdvanceTo(next)
	if stop(); decisions > maxStepLines {
		lines = append(lines, fmt.Sprintf("... and %d more", decisions-maxStepLines))
	}
	return lines, err
}
