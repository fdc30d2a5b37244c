/* Gives a function a goal of its own under the Milestone plugin:
 *
 *   MILESTONE_SPEED void filter(const short *in, short *out, int count) { ... }
 *
 * The macros vanish for a compiler without the annotate attribute, and under -DMILESTONE_DISABLE.
 */
#ifndef MILESTONE_H
#define MILESTONE_H

#if defined(__has_attribute) && !defined(MILESTONE_DISABLE)
#if __has_attribute(annotate)
#define MILESTONE_GOAL(text) __attribute__((annotate("milestone:" text)))
#define MILESTONE_PRAGMA_(words) _Pragma(#words)
#define MILESTONE_BEGIN(goal) MILESTONE_PRAGMA_(clang attribute push(goal, apply_to = function))
#define MILESTONE_END MILESTONE_PRAGMA_(clang attribute pop)
#endif
#endif

#ifndef MILESTONE_GOAL
#define MILESTONE_GOAL(text)
/* Every function between the two takes the goal, as in MILESTONE_BEGIN(MILESTONE_SPEED). */
#define MILESTONE_BEGIN(goal)
#define MILESTONE_END
#endif

#define MILESTONE_SPEED MILESTONE_GOAL("speed")
#define MILESTONE_SIZE MILESTONE_GOAL("size")
#define MILESTONE_ENERGY MILESTONE_GOAL("energy")
/* A blend from 0, which is speed, to 1, which is size. */
#define MILESTONE_MU(mu) MILESTONE_GOAL(MILESTONE_TEXT_(mu))
#define MILESTONE_TEXT_(number) "mu=" #number
/* The code that the compiler gives without the plugin. */
#define MILESTONE_STOCK MILESTONE_GOAL("stock")

#endif
