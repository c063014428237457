// Runtime answers a real kubelet over CRI and runs nothing. A container's life follows the
// kubetick.io annotations of its pod, or its command; ../README.md has the rules.
//
//	runtime SOCKET
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	cri "k8s.io/cri-api/pkg/apis/runtime/v1"
)

type sandbox struct {
	config  *cri.PodSandboxConfig
	created time.Time
	ip      string
	state   cri.PodSandboxState
}

type runtime struct {
	cri.UnimplementedRuntimeServiceServer
	cri.UnimplementedImageServiceServer

	mu         sync.Mutex
	ids        int
	sandboxes  map[string]*sandbox
	containers map[string]*container
	images     map[string]bool
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: runtime SOCKET")
	}
	listener, err := net.Listen("unix", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	r := &runtime{sandboxes: map[string]*sandbox{}, containers: map[string]*container{}, images: map[string]bool{}}
	server := grpc.NewServer(grpc.UnaryInterceptor(
		func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
			r.mu.Lock()
			defer r.mu.Unlock()
			return handle(ctx, request)
		}))
	cri.RegisterRuntimeServiceServer(server, r)
	cri.RegisterImageServiceServer(server, r)
	log.Fatal(server.Serve(listener))
}

// wait lets other calls in while this one takes time.
func (r *runtime) wait(ctx context.Context, d time.Duration) error {
	r.mu.Unlock()
	defer r.mu.Lock()
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return status.FromContextError(ctx.Err()).Err()
	}
}

func (r *runtime) newID() string {
	r.ids++
	return fmt.Sprintf("%064x", r.ids)
}

func matches(selector, labels map[string]string) bool {
	for key, value := range selector {
		if labels[key] != value {
			return false
		}
	}
	return true
}

var errMissing = status.Error(codes.NotFound, "not found")

func (*runtime) Version(context.Context, *cri.VersionRequest) (*cri.VersionResponse, error) {
	return &cri.VersionResponse{Version: "0.1.0", RuntimeName: "pretend", RuntimeVersion: "1.0.0", RuntimeApiVersion: "v1"}, nil
}

func (*runtime) Status(context.Context, *cri.StatusRequest) (*cri.StatusResponse, error) {
	ready := []*cri.RuntimeCondition{{Type: cri.RuntimeReady, Status: true}, {Type: cri.NetworkReady, Status: true}}
	return &cri.StatusResponse{Status: &cri.RuntimeStatus{Conditions: ready}}, nil
}

func (r *runtime) RunPodSandbox(ctx context.Context, q *cri.RunPodSandboxRequest) (*cri.RunPodSandboxResponse, error) {
	// The kubelet takes about a second by itself to mount volumes and to see a started container.
	if err := r.wait(ctx, duration(q.Config.Annotations, "start-after", time.Second)-time.Second); err != nil {
		return nil, err
	}
	id := r.newID()
	r.sandboxes[id] = &sandbox{config: q.Config, created: time.Now(), ip: fmt.Sprintf("127.128.%d.%d", r.ids/250, r.ids%250+1)}
	return &cri.RunPodSandboxResponse{PodSandboxId: id}, nil
}

func (r *runtime) StopPodSandbox(_ context.Context, q *cri.StopPodSandboxRequest) (*cri.StopPodSandboxResponse, error) {
	if s := r.sandboxes[q.PodSandboxId]; s != nil {
		s.state = cri.PodSandboxState_SANDBOX_NOTREADY
	}
	for _, c := range r.containers {
		if c.sandbox == q.PodSandboxId {
			c.endBy(time.Now(), 137)
		}
	}
	return &cri.StopPodSandboxResponse{}, nil
}

func (r *runtime) RemovePodSandbox(_ context.Context, q *cri.RemovePodSandboxRequest) (*cri.RemovePodSandboxResponse, error) {
	delete(r.sandboxes, q.PodSandboxId)
	return &cri.RemovePodSandboxResponse{}, nil
}

func (r *runtime) PodSandboxStatus(_ context.Context, q *cri.PodSandboxStatusRequest) (*cri.PodSandboxStatusResponse, error) {
	s := r.sandboxes[q.PodSandboxId]
	if s == nil {
		return nil, errMissing
	}
	return &cri.PodSandboxStatusResponse{Status: &cri.PodSandboxStatus{
		Id: q.PodSandboxId, Metadata: s.config.Metadata, State: s.state, CreatedAt: s.created.UnixNano(),
		Network: &cri.PodSandboxNetworkStatus{Ip: s.ip}, Labels: s.config.Labels, Annotations: s.config.Annotations,
		Linux: &cri.LinuxPodSandboxStatus{Namespaces: &cri.Namespace{Options: s.config.GetLinux().GetSecurityContext().GetNamespaceOptions()}},
	}}, nil
}

func (r *runtime) ListPodSandbox(_ context.Context, q *cri.ListPodSandboxRequest) (*cri.ListPodSandboxResponse, error) {
	f, reply := q.Filter, &cri.ListPodSandboxResponse{}
	for id, s := range r.sandboxes {
		if (f.GetId() == "" || f.Id == id) && (f.GetState() == nil || f.State.State == s.state) && matches(f.GetLabelSelector(), s.config.Labels) {
			reply.Items = append(reply.Items, &cri.PodSandbox{Id: id, Metadata: s.config.Metadata, State: s.state,
				CreatedAt: s.created.UnixNano(), Labels: s.config.Labels, Annotations: s.config.Annotations})
		}
	}
	return reply, nil
}

func (r *runtime) CreateContainer(_ context.Context, q *cri.CreateContainerRequest) (*cri.CreateContainerResponse, error) {
	id := r.newID()
	r.containers[id] = newContainer(q)
	return &cri.CreateContainerResponse{ContainerId: id}, os.WriteFile(r.containers[id].log, nil, 0o600)
}

func (r *runtime) StartContainer(_ context.Context, q *cri.StartContainerRequest) (*cri.StartContainerResponse, error) {
	r.containers[q.ContainerId].start(time.Now())
	return &cri.StartContainerResponse{}, nil
}

func (r *runtime) StopContainer(ctx context.Context, q *cri.StopContainerRequest) (*cri.StopContainerResponse, error) {
	c := r.containers[q.ContainerId]
	if c == nil || c.state() != cri.ContainerState_CONTAINER_RUNNING {
		return &cri.StopContainerResponse{}, nil
	}
	c.endBy(time.Now().Add(c.stopAfter), 143)
	c.endBy(time.Now().Add(time.Duration(q.Timeout)*time.Second), 137)
	return &cri.StopContainerResponse{}, r.wait(ctx, time.Until(c.ends))
}

func (r *runtime) RemoveContainer(_ context.Context, q *cri.RemoveContainerRequest) (*cri.RemoveContainerResponse, error) {
	delete(r.containers, q.ContainerId)
	return &cri.RemoveContainerResponse{}, nil
}

func (r *runtime) ListContainers(_ context.Context, q *cri.ListContainersRequest) (*cri.ListContainersResponse, error) {
	f, reply := q.Filter, &cri.ListContainersResponse{}
	for id, c := range r.containers {
		if (f.GetId() == "" || f.Id == id) && (f.GetPodSandboxId() == "" || f.PodSandboxId == c.sandbox) &&
			(f.GetState() == nil || f.State.State == c.state()) && matches(f.GetLabelSelector(), c.config.Labels) {
			reply.Containers = append(reply.Containers, &cri.Container{Id: id, PodSandboxId: c.sandbox, Metadata: c.config.Metadata,
				Image: c.config.Image, ImageRef: c.config.Image.Image, State: c.state(), CreatedAt: c.created.UnixNano(),
				Labels: c.config.Labels, Annotations: c.config.Annotations})
		}
	}
	return reply, nil
}

func (r *runtime) ContainerStatus(_ context.Context, q *cri.ContainerStatusRequest) (*cri.ContainerStatusResponse, error) {
	c := r.containers[q.ContainerId]
	if c == nil {
		return nil, errMissing
	}
	return &cri.ContainerStatusResponse{Status: c.status(q.ContainerId)}, nil
}

// ExecSync answers exec probes and hooks: "ready", "live" and "sleep N". Any other fails.
// A program that hangs answers no probe until it times out.
func (r *runtime) ExecSync(ctx context.Context, q *cri.ExecSyncRequest) (*cri.ExecSyncResponse, error) {
	c := r.containers[q.ContainerId]
	if c == nil || c.state() != cri.ContainerState_CONTAINER_RUNNING {
		return nil, errors.New("the container is not running")
	}
	if takes, _, ok := readScript(q.Cmd); ok {
		return &cri.ExecSyncResponse{}, r.wait(ctx, takes)
	}
	if time.Since(c.started) >= c.hangAfter {
		if err := r.wait(ctx, time.Duration(q.Timeout)*time.Second); err != nil {
			return nil, err
		}
		return nil, status.Error(codes.DeadlineExceeded, "timed out")
	}
	if c.passes(q.Cmd[0]) {
		return &cri.ExecSyncResponse{}, nil
	}
	return &cri.ExecSyncResponse{ExitCode: 1}, nil
}

func (r *runtime) PullImage(_ context.Context, q *cri.PullImageRequest) (*cri.PullImageResponse, error) {
	if q.SandboxConfig.GetAnnotations()["kubetick.io/pull"] == "fail" || strings.Contains(q.Image.Image, "missing") {
		return nil, errMissing
	}
	r.images[q.Image.Image] = true
	return &cri.PullImageResponse{ImageRef: q.Image.Image}, nil
}

func (r *runtime) ImageStatus(_ context.Context, q *cri.ImageStatusRequest) (*cri.ImageStatusResponse, error) {
	if !r.images[q.Image.Image] {
		return &cri.ImageStatusResponse{}, nil
	}
	return &cri.ImageStatusResponse{Image: &cri.Image{Id: q.Image.Image, RepoTags: []string{q.Image.Image}, Size: 1}}, nil
}

func (*runtime) ListImages(context.Context, *cri.ListImagesRequest) (*cri.ListImagesResponse, error) {
	return &cri.ListImagesResponse{}, nil
}

func (*runtime) ImageFsInfo(context.Context, *cri.ImageFsInfoRequest) (*cri.ImageFsInfoResponse, error) {
	disk := []*cri.FilesystemUsage{{Timestamp: time.Now().UnixNano(), FsId: &cri.FilesystemIdentifier{Mountpoint: "/var/lib"},
		UsedBytes: &cri.UInt64Value{}, InodesUsed: &cri.UInt64Value{}}}
	return &cri.ImageFsInfoResponse{ImageFilesystems: disk, ContainerFilesystems: disk}, nil
}

func (*runtime) ListContainerStats(context.Context, *cri.ListContainerStatsRequest) (*cri.ListContainerStatsResponse, error) {
	return &cri.ListContainerStatsResponse{}, nil
}
