package metrics

import (
	"fmt"
	"math"
	"sort"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubetick/kubetick/internal/object/behavior"
)

// Largest is the greatest value of a metric, in whole units. In thousandths it still fits a quantity.
const Largest = 1e15

// Milli returns a quantity in thousandths, at most Largest units. They are whole
// numbers, but held as floats, since the memory of many pods overflows an int64.
func Milli(q resource.Quantity) float64 {
	if q.AsApproximateFloat64() >= Largest {
		return Largest * 1000
	}
	return float64(q.MilliValue())
}

// Parse reads a value in thousandths.
func Parse(text string) (float64, error) {
	q, err := behavior.Quantity(text)
	if err != nil {
		return 0, fmt.Errorf("%q %w", text, err)
	}
	return Milli(q), nil
}

// Quantity is the inverse of [Milli].
func Quantity(milli float64, format resource.Format) *resource.Quantity {
	return resource.NewMilliQuantity(int64(min(milli, Largest*1000)), format)
}

// A Point is a curve's value, in thousandths, some time after its start.
type Point struct {
	After time.Duration
	Milli float64
}

// A Curve is a value over time. Its points are in order, the first at 0 and none past the period.
type Curve struct {
	Start  time.Time
	Points []Point
	// Ramp joins the points with straight lines. Otherwise each holds until the next.
	Ramp bool
	// Period, unless 0, is the time after which the curve is back at its first point.
	Period time.Duration
}

// Check reports what is wrong with a curve, if anything is.
func (c *Curve) Check() (err error) {
	if c.Period < 0 {
		return fmt.Errorf("the period is %s, and must not be negative", c.Period)
	}
	for i, point := range c.Points {
		switch {
		case i == 0 && point.After != 0:
			err = fmt.Errorf("it is at %s, and the first must be at 0s", point.After)
		case i > 0 && point.After <= c.Points[i-1].After:
			err = fmt.Errorf("%s is not later than the %s before it", point.After, c.Points[i-1].After)
		case c.Period > 0 && point.After > c.Period:
			err = fmt.Errorf("%s is past the period of %s", point.After, c.Period)
		case !(point.Milli >= 0 && point.Milli <= Largest*1000):
			err = fmt.Errorf("its value is %v", point.Milli/1000)
		}
		if err != nil {
			return fmt.Errorf("point %d: %w", i+1, err)
		}
	}
	return nil
}

// At returns the value at a time, and when it may next differ: at once on a slope, and the zero time for never.
func (c *Curve) At(now time.Time) (milli float64, until time.Time) {
	if len(c.Points) == 1 {
		return c.Points[0].Milli, until
	}
	elapsed, next := c.place(now)
	from, to := c.Points[next-1], Point{c.Period, c.Points[0].Milli}
	if next < len(c.Points) {
		to = c.Points[next]
	} else if c.Period == 0 {
		return from.Milli, until
	}
	if !c.Ramp || from.Milli == to.Milli {
		return from.Milli, now.Add(to.After - elapsed)
	}
	return from.Milli + math.Round((to.Milli-from.Milli)*float64(elapsed-from.After)/float64(to.After-from.After)), now
}

// place returns how far a time is into the curve or its period, and the index of the first point after that.
func (c *Curve) place(now time.Time) (elapsed time.Duration, next int) {
	elapsed = max(now.Sub(c.Start), 0)
	if c.Period > 0 {
		elapsed %= c.Period
	}
	return elapsed, sort.Search(len(c.Points), func(i int) bool { return c.Points[i].After > elapsed })
}

// outlook returns the highest value from a time on, and when the curve next reaches a point, which is the zero time for never.
func (c *Curve) outlook(now time.Time) (peak float64, corner time.Time) {
	elapsed, next := c.place(now)
	coming := c.Points[next:]
	if len(coming) > 0 {
		corner = now.Add(coming[0].After - elapsed)
	} else if c.Period > 0 {
		corner = now.Add(c.Period - elapsed)
	}
	if c.Period > 0 {
		coming = c.Points
	}
	peak, _ = c.At(now)
	for _, point := range coming {
		peak = max(peak, point.Milli)
	}
	return peak, corner
}
