package whatif

import (
	"slices"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/file/manifest"
)

// A curveSource is the fields that a file's curve may have in place of points.
type curveSource struct{ File, Series string }

func (f *File) readLoad(value manifest.Value) (Action, error) {
	var fields struct {
		Load
		curveSource
	}
	err := f.readCurve(value, &fields, &fields.curveSource, &fields.Curve)
	return fields.Load, err
}

func (f *File) readObjectMetric(value manifest.Value) (Action, error) {
	var fields struct {
		ObjectMetric
		curveSource
	}
	err := f.readCurve(value, &fields, &fields.curveSource, &fields.Curve)
	return fields.ObjectMetric, err
}

func (f *File) readExternalMetric(value manifest.Value) (Action, error) {
	var fields struct {
		ExternalMetric
		curveSource
	}
	err := f.readCurve(value, &fields, &fields.curveSource, &fields.Curve)
	return fields.ExternalMetric, err
}

// readCurve fills an action's fields, among which are source and curve, and then the curve's points from its file.
func (f *File) readCurve(value manifest.Value, fields any, source *curveSource, curve *kubetick.Curve) error {
	if err := value.Fill(fields); err != nil {
		return err
	}
	switch {
	case source.File == "" && source.Series != "":
		return value.Field("series").Errorf("it picks a series of a file, so it needs file")
	case source.File == "":
		return nil
	case value.Field("value").IsSet() || value.Field("points").IsSet():
		return value.Field("file").Errorf("give only one of value, points and file")
	}
	points, known := f.cache.Load(*source)
	if !known {
		read, err := kubetick.ReadCurve(f.path(source.File), source.Series)
		if err != nil {
			return place{value.Field("file")}.wrap(err)
		}
		points, _ = f.cache.LoadOrStore(*source, read.Points)
	}
	curve.Points = slices.Clone(points.([]kubetick.Point))
	if end := curve.Points[len(curve.Points)-1].After; curve.Period > 0 && end > curve.Period {
		return value.Field("period").Errorf("%s covers %s, which is more than the period", source.File, end)
	}
	return nil
}
