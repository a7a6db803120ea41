package transportbench.tensor;

/** The fixed TorchScript that a {@link Learner} runs around a model's own. Type 15 is bfloat16, and 6 is float32. */
final class Kernels {
    static final Program PROGRAM = new Program("""
            def join(self: __torch__.M, parts: List[Tensor], device: Tensor) -> Tensor:
              moved = annotate(List[Tensor], [])
              for part in parts:
                torch.append(moved, torch.to(part, ops.prim.device(device)))
              return torch.cat(moved)
            def crop(self: __torch__.M, image: Tensor, row: Tensor, rows: Tensor,
                     column: Tensor, columns: Tensor) -> Tensor:
              return torch.narrow(torch.narrow(image, 2, int(row), int(rows)), 3, int(column), int(columns))
            def narrowed(self: __torch__.M, arrays: List[Tensor]) -> List[Tensor]:
              result = annotate(List[Tensor], [])
              for array in arrays:
                torch.append(result, torch.to(array, 15))
              return result
            def widened(self: __torch__.M, array: Tensor) -> Tensor:
              return torch.to(array, 6)
            def backward(self: __torch__.M, loss: Tensor, total: Tensor) -> Tensor:
              torch.backward(loss)
              return torch.add_(total, torch.detach(loss))
            def gradients(self: __torch__.M, p: List[Tensor]) -> List[Tensor]:
              result = annotate(List[Tensor], [])
              for parameter in p:
                torch.append(result, ops.prim.grad(parameter))
              return result
            def adam(self: __torch__.M, p: List[Tensor], m: List[Tensor], v: List[Tensor],
                     step: Tensor, rate: Tensor, clip: Tensor) -> Tensor:
              g = (self).gradients(p)
              if torch.gt(float(clip), 0.):
                norm = torch.linalg_vector_norm(torch.stack(torch._foreach_norm(g)))
                factor = torch.mul(torch.reciprocal(torch.add(norm, 1e-6)), float(clip))
                torch._foreach_mul_(g, torch.clamp(factor, None, 1.))
              steps = torch.mul([torch.add_(step, 1)], torch.len(p))
              torch._fused_adam_(p, g, m, v, annotate(List[Tensor], []), steps, lr=float(rate),
                                 beta1=0.9, beta2=0.999, weight_decay=0., eps=1e-8, amsgrad=False, maximize=False)
              torch._foreach_zero_(g)
              return step
            """);

    private Kernels() {}
}
