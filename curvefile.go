package kubetick

import (
	"io"
	"math"
	"os"
	"strconv"

	"github.com/kubetick/kubetick/internal/file/series"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
)

// ReadCurve reads the points of a curve from CSV, as spreadsheets and Grafana save it, or from the JSON of a
// Prometheus range query. If the file has several columns or series, name is that of one, or a part that only one has.
//
// Dates count from the file's earliest, and gaps are left out. The curve goes in steps, until you set its Ramp.
func ReadCurve(path, name string) (Curve, error) {
	file, err := os.Open(path)
	if err != nil {
		return Curve{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, series.MaxFileBytes+1))
	if err != nil {
		return Curve{}, err
	}
	points, err := series.Parse(path, data, name)
	var curve Curve
	for _, point := range points {
		thousandths := math.Round(min(point.Value, metrics.Largest) * 1000)
		curve.Points = append(curve.Points, At(point.After, strconv.FormatFloat(thousandths/1000, 'f', -1, 64)))
	}
	return curve, err
}
