package table

import (
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/runtime"
)

func TestEveryKindFillsItsColumnsFromAnEmptyObject(t *testing.T) {
	for _, l := range layouts {
		unfilled := 0
		for _, c := range l.columns {
			if c.fill == nil {
				unfilled++
			}
		}
		empty := reflect.New(l.kind.Elem()).Interface().(runtime.Object)
		assert.Len(t, l.cells(empty, time.Time{}), unfilled, l.kind.String())
	}
}
