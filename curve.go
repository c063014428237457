package kubetick

import (
	"fmt"
	"slices"
	"time"

	"github.com/kubetick/kubetick/internal/traffic/metrics"
)

// A Curve is a value over time, counted from the call that sets it. Setting the zero Curve removes a metric.
type Curve struct {
	// Points are in order of time, the first at 0. The last one's value stays, unless there is a Period.
	Points []Point
	// Ramp joins the points with straight lines. Otherwise each value holds until the next.
	Ramp bool
	// Period, unless 0, is the time after which the curve is back at its first point and starts again.
	Period time.Duration
}

// A Point is a curve's value some time after its start.
type Point struct {
	After time.Duration
	// Value is a quantity, such as "250m", "2Gi" or "1200".
	Value string
}

// At returns a point of a curve.
func At(after time.Duration, value string) Point { return Point{after, value} }

// Constant returns a curve that never changes.
func Constant(value string) Curve { return Steps(At(0, value)) }

// Steps returns a curve that jumps at each point.
func Steps(points ...Point) Curve { return Curve{Points: points} }

// Ramps returns a curve that goes from point to point in straight lines.
func Ramps(points ...Point) Curve { return Curve{Points: points, Ramp: true} }

// Every returns the curve, repeating with a period such as a day.
func (c Curve) Every(period time.Duration) Curve {
	c.Period = period
	return c
}

// Check reports what is wrong with a curve, if anything is.
func (c Curve) Check() error {
	_, err := c.startingAt(time.Time{})
	return err
}

func (c Curve) startingAt(start time.Time) (metrics.Curve, error) {
	curve := metrics.Curve{Start: start, Ramp: c.Ramp, Period: c.Period}
	for i, point := range c.Points {
		milli, err := metrics.Parse(point.Value)
		if err != nil {
			return curve, fmt.Errorf("point %d: %w", i+1, err)
		}
		curve.Points = append(curve.Points, metrics.Point{After: point.After, Milli: milli})
	}
	if err := curve.Check(); err != nil {
		return curve, err
	}
	if !slices.ContainsFunc(curve.Points, func(p metrics.Point) bool { return p.Milli != curve.Points[0].Milli }) {
		curve.Points = curve.Points[:min(len(curve.Points), 1)] // A flat curve need wake nobody.
	}
	return curve, nil
}
