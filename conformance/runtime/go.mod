module github.com/kubetick/kubetick/conformance/runtime

go 1.25.0

require (
	google.golang.org/grpc v1.72.1
	k8s.io/cri-api v0.34.3
)

require (
	golang.org/x/net v0.38.0 // indirect
	golang.org/x/sys v0.31.0 // indirect
	golang.org/x/text v0.23.0 // indirect
	google.golang.org/genproto/googleapis/rpc v0.0.0-20250303144028-a0af3efb3deb // indirect
	google.golang.org/protobuf v1.36.5 // indirect
)
