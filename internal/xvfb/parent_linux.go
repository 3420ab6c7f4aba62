package xvfb

import (
	"os/exec"
	"syscall"
)

// endWithParent stops the server even if the tests crash or time out.
func endWithParent(server *exec.Cmd) {
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
}
