package serve

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/duration"
	"github.com/kubetick/kubetick/journal"
)

const (
	// beat is how often, by the wall clock, running time moves.
	beat = 50 * time.Millisecond
	// maxLag is the most wall time that one beat makes up for. A cluster that cannot keep its speed runs slower.
	maxLag = time.Second
	// maxReaction is how long the answer to a pause or a resume waits for the loops.
	maxReaction = 500 * time.Millisecond
	// maxStepLines bounds what one step prints.
	maxStepLines = 200

	commandPath = "/kubetick/v1/"
)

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
		if ctx, p := s.pacer.current(); !p.paused {
			if err := s.pass(ctx, time.Duration(float64(min(now.Sub(last), maxLag))*p.speed)); isFailure(err) {
				s.pacer.change(func(p *pace) { p.paused = true })
				s.warn("time is paused: " + err.Error())
			}
		}
		last = now
	}
}

// isFailure is false for work that was only cut short.
func isFailure(err error) bool {
	return err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, kubetick.ErrClosed)
}

// takeTurn makes the caller the one that drives the cluster, whose calls end with its context.
func (s *server) takeTurn(ctx context.Context) (release func()) {
	s.turn.Lock()
	uninterrupt := access.InterruptWith(ctx, s.cluster)
	return func() {
		uninterrupt()
		s.turn.Unlock()
	}
}

// pass moves time forward, and lets others have a turn after each instant.
func (s *server) pass(ctx context.Context, d time.Duration) error {
	release := s.takeTurn(ctx)
	defer func() { release() }()
	err := s.cluster.RunUntil(d, func() bool {
		release()
		release = s.takeTurn(ctx)
		return false
	})
	if errors.Is(err, kubetick.ErrTimeout) {
		return nil
	}
	return err
}

// settle finishes the present instant, unless the loops are held or come to be.
func (s *server) settle() error {
	for {
		err := s.settleAt(s.pacer.current())
		if !errors.Is(err, context.Canceled) || s.pacer.life.Err() != nil {
			return err
		}
	}
}

func (s *server) settleAt(ctx context.Context, p pace) error {
	defer s.takeTurn(ctx)() // Even if held, so that what ran at an earlier pace has stopped.
	if p.held {
		return nil
	}
	return s.cluster.Settle()
}

// reactBriefly leaves the loops to finish a long instant after the answer. Time does not move for that.
func (s *server) reactBriefly() error {
	done := make(chan error, 1)
	go func() { done <- s.react() }()
	select {
	case err := <-done:
		return err
	case <-time.After(maxReaction):
		go func() { s.report(<-done) }()
		return nil
	}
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
		s.pacer.change(func(p *pace) { p.paused, p.held = true, query.Has("loops") })
		err = s.reactBriefly()
	case command == "resume":
		err = s.resume(query)
	case command == "step":
		lines, err = s.step(r.Context())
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
	if err = s.pass(ctx, d); errors.Is(err, context.Canceled) {
		s.report(s.react())                         // It may have stopped in the middle of an instant.
		return errors.New("the server is stopping") // If it was the client that went, nobody reads this.
	}
	return err
}

// LastYear is the last whole year that a simulated clock can show.
const LastYear = 2261

func (s *server) resume(query url.Values) error {
	speed, _ := strconv.ParseFloat(query.Get("speed"), 64)
	if err := checkSpeed(speed); err != nil && query.Has("speed") {
		return err
	}
	s.pacer.change(func(p *pace) {
		if p.paused, p.held = false, false; query.Has("speed") {
			p.speed = speed
		}
	})
	return s.reactBriefly()
}

// step pauses time. It does the next reconcile that changes something or, if none is due, goes to the next timer.
func (s *server) step(ctx context.Context) (lines []string, err error) {
	s.pacer.change(func(p *pace) { p.paused = true })
	defer s.takeTurn(ctx)()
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
