package api

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/api/internal/columns"
	"github.com/kubetick/kubetick/store"
)

// Table returns the columns of kubectl get for stored objects of this kind. Each row holds its stored object.
func (k *Kind) Table(entries []store.Entry, now time.Time) (*metav1.Table, error) {
	objects := make([]runtime.Object, len(entries))
	for i, entry := range entries {
		objects[i] = entry.Object
	}
	if k.custom != nil {
		return columns.Custom(k.custom.version.AdditionalPrinterColumns, objects, now)
	}
	return k.Stored().table(objects, now), nil
}
