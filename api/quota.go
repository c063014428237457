package api

import "github.com/kubetick/kubetick/store"

// chargeQuotas is the last check of a write. Old is nil for a new object.
func (s *Server) chargeQuotas(kind *Kind, obj, old store.Object, o *Options) error { return nil }
