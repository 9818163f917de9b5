import { serve } from '../site/pool.js'
import { sealTask } from './task.js'

export default serve(sealTask)
